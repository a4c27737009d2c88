package org.incrementaljdbc.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.incrementaljdbc.query.Scope.Named;
import org.incrementaljdbc.syntax.Cursor;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.Tokens;

/** The outputs of a SELECT block, with each {@code *} spelled out. */
final class SelectList {
    private final List<Named> outputs = new ArrayList<>();
    private final List<Named> aliases = new ArrayList<>();
    private final Set<Integer> starred = new TreeSet<>();
    private final List<Expr> text = new ArrayList<>();

    SelectList(Tokens list, Scope scope, ExprReader expressions, Grammar grammar) {
        for (Tokens item : list.items()) {
            if (!text.isEmpty()) {
                text.add(Expr.verbatim(", "));
            }
            int nameEnd = Names.end(item, 0);
            if (item.get(nameEnd - 1).is("*")) {
                star(item.slice(0, nameEnd), item.from(nameEnd), scope);
            } else {
                expression(item, grammar.aliasesEverywhere() ? scope.withAliases(aliases) : scope, expressions);
            }
        }
    }

    List<Named> outputs() {
        return outputs;
    }

    List<Named> aliases() {
        return aliases;
    }

    Set<Integer> starred() {
        return starred;
    }

    Expr text() {
        return Expr.concat(text);
    }

    private void star(Tokens star, Tokens modifiers, Scope scope) {
        List<Name> qualifier = star.names();
        List<Named> columns = qualifier.isEmpty()
                ? scope.columns()
                : scope.columnsOf(
                        scope.item(qualifier.get(qualifier.size() - 1)).orElseThrow(() -> Unreadable.syntax(star)));
        Cursor cursor = new Cursor(modifiers);
        List<Name> excluded =
                !cursor.accept("exclude") ? List.of() : cursor.sees("(") ? cursor.names() : List.of(cursor.name());
        if (!cursor.atEnd()) {
            throw Unreadable.syntax(cursor.rest());
        }
        List<Expr> spelled = new ArrayList<>();
        for (Named column : columns) {
            if (scope.rules().indexOf(excluded, column.name()) < 0) {
                boolean writeTime =
                        column.expr().column().filter(Lineage::isWriteTime).isPresent();
                if (excluded.isEmpty()) {
                    starred.add(outputs.size());
                }
                outputs.add(writeTime ? new Named(column.name(), column.expr().with(Expr.Trait.WRITE_TIME)) : column);
                spelled.addAll(List.of(
                        Expr.verbatim(", "),
                        column.expr(),
                        Expr.verbatim(" AS " + scope.rules().quote(column.name()))));
            }
        }
        // EXCLUDE would name columns that a mirror need not have.
        text.add(
                excluded.isEmpty()
                        ? Expr.verbatim(star.from(Math.max(0, star.size() - 3)).text())
                        : Expr.concat(spelled.subList(1, spelled.size())));
    }

    private void expression(Tokens item, Scope scope, ExprReader expressions) {
        if (item.get(1).is(":")) {
            throw new Unreadable("an alias that stands before its expression");
        }
        int last = item.size() - 1;
        int end = item.size();
        if (item.get(last - 1).is("as")) {
            end = last - 1;
        } else if (last > 0
                && item.get(last).isName()
                && expressions.outline(item, scope).endsInAlias()) {
            end = last;
        }
        Expr expr = expressions.output(item.slice(0, end), scope);
        text.add(expr);
        if (end < item.size()) {
            Named aliased = new Named(item.name(last), expr);
            text.add(Expr.verbatim(" AS " + item.get(last).text()));
            aliases.add(aliased);
            outputs.add(aliased);
        } else {
            if (item.size() == 1 && expr.pieces().get(0) instanceof Expr.Shorthand) {
                // It may be written out as the expression that it stands for, which has no name.
                text.add(Expr.verbatim(" AS " + item.get(0).text()));
            }
            outputs.add(new Named(expr.column().map(ref -> ref.column().name()).orElse(new Name("")), expr));
        }
    }
}
