package org.incrementaljdbc.differential;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A generated SELECT, with the views to create before it. */
record Query(Relation select, List<String> views) {
    private static final Pattern NAME = Pattern.compile("\\{(\\w+)}");

    private static final Pattern MERGES_ROWS =
            Pattern.compile("GROUP BY|DISTINCT|UNION S|INTERSECT|EXCEPT|LIMIT|OVER|USING|(min|max|sum)\\(");

    /** The same rows, made unique by counting them, for the tables that must have a key. */
    Query keyed() {
        if (!select.key().isEmpty()) {
            return this;
        }
        String columns = String.join(", ", select.columns());
        String sql = "SELECT %1$s, count(*) AS copies FROM (%2$s) bag GROUP BY %1$s".formatted(columns, select.sql());
        List<String> outputs =
                Stream.concat(select.columns().stream(), Stream.of("copies")).toList();
        return new Query(new Relation(sql, outputs, select.columns()), views);
    }

    boolean reads(String table) {
        return (select.sql() + views).contains("{" + table + "}");
    }

    boolean readsTheClock() {
        return (select.sql() + views).contains("now()");
    }

    /** Whether the database may choose between values that are equal but look different, as a GROUP BY does. */
    boolean picksAmongEquals() {
        return MERGES_ROWS.matcher(select.sql() + views).find();
    }

    String sql(UnaryOperator<String> naming) {
        return render(select.sql(), naming);
    }

    List<String> viewDefinitions(UnaryOperator<String> naming) {
        return views.stream().map(view -> render(view, naming)).toList();
    }

    private static String render(String text, UnaryOperator<String> naming) {
        return NAME.matcher(text).replaceAll(name -> naming.apply(name.group(1)));
    }
}
