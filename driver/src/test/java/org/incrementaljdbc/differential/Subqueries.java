package org.incrementaljdbc.differential;

/** Makes the subqueries of a select list, a WHERE or a HAVING, correlated or not. */
record Subqueries(Dice dice, Syntax syntax, FromGenerator froms) {
    String predicate(Expressions outer, int depth) {
        if (dice.chance(25)) {
            return outer.column() + dice.pick(" <= ", " > ", " <> ", " = ") + scalar(outer, depth);
        }
        Relation from = froms.aliasedItem(depth - 1);
        Expressions inner = outer.over(from.columns());
        if (dice.chance(45)) {
            String where = outer.perhapsByKey(from)
                    .map(match -> " WHERE " + match + " AND " + inner.predicate())
                    .orElseGet(() -> where(outer, inner, 85));
            return dice.pick("", "NOT ") + "EXISTS (SELECT 1 FROM " + from.sql() + where + ")";
        }
        String quantified = syntax.is("spark") ? " IN" : dice.pick(" >= ALL", " < ANY");
        return outer.column() + dice.pick(" IN", " IN", " NOT IN", " NOT IN", quantified) + " (SELECT " + inner.column()
                + " FROM " + from.sql() + where(outer, inner, 30) + ")";
    }

    String scalar(Expressions outer, int depth) {
        Relation from = froms.aliasedItem(depth - 1);
        Expressions inner = outer.over(from.columns());
        String body = " FROM " + from.sql() + where(outer, inner, 55);
        if (dice.chance(75)) {
            return "(SELECT " + inner.aggregate() + body + ")";
        }
        return "(SELECT " + inner.column() + body + " ORDER BY " + inner.anyColumn() + inner.direction()
                + ", 1 LIMIT 1)";
    }

    String uncorrelatedScalar(int depth) {
        Relation from = froms.aliasedItem(depth - 1);
        return "(SELECT " + new Expressions(dice, syntax, from.columns()).aggregate() + " FROM " + from.sql() + ")";
    }

    private String where(Expressions outer, Expressions inner, int percentCorrelated) {
        if (!dice.chance(percentCorrelated)) {
            return dice.chance(60) ? " WHERE " + inner.predicate() : "";
        }
        return " WHERE " + inner.comparison(dice.chance(90) ? " = " : " < ", outer)
                + (dice.chance(30) ? " AND " + inner.predicate() : "");
    }
}
