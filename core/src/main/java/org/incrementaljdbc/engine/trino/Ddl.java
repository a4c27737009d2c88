package org.incrementaljdbc.engine.trino;

import static org.incrementaljdbc.engine.trino.TrinoCatalog.RULES;

import org.incrementaljdbc.dialect.lakehouse.LakehouseDialect;
import org.incrementaljdbc.dialect.trino.TrinoDialect;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Tokens;

/** What SHOW CREATE TABLE says after the columns: the comment, and properties such as the partitioning. */
record Ddl(TableName table, Tokens tail) {
    static Ddl of(Session session, TableName table) {
        Tokens all = Tokens.of(
                session.strings("SHOW CREATE TABLE " + RULES.quote(table)).get(0), RULES);
        return new Ddl(table, all.from(all.after(all.find(i -> all.get(i).is("(")))));
    }

    /** Whether it still has the comment that we create tables with. */
    boolean isOurs() {
        return tail.get(0).is("comment") && tail.get(1).unquoted().equals(TrinoDialect.COMMENT);
    }

    String location() {
        Tokens properties = tail.inside(tail.find(i -> tail.get(i).is("(")));
        return properties.items().stream()
                .filter(property -> property.get(0).is("location"))
                .map(property -> property.get(2).unquoted())
                .findFirst()
                .orElse("");
    }

    /** Gives the table a query's columns and rows in one commit. Its history, comment and properties stay. */
    String replacing(String query) {
        return "CREATE OR REPLACE TABLE %s %s AS\n%s"
                .formatted(RULES.quote(table), tail.text(), LakehouseDialect.fenced(query));
    }
}
