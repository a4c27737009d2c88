package org.incrementaljdbc.syntax;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The kind of statement that a definition came from. */
public sealed interface Origin {
    /** A SELECT in the table's own database. */
    enum Local implements Origin {
        TABLE,
        /** It may not leave open which of several sources keep their deleted rows. Once that is checked, it is a table. */
        UPDATEABLE_DATASET
    }

    /**
     * An expression in the other database's SQL.
     *
     * @param column set if it is just a column's name
     */
    record Lud(String text, @Nullable Token column) {}

    /**
     * A table of another database. Its names stay tokens, since that database's rules of letter case apply to them.
     *
     * @param table empty if the rows are those of a query
     * @param select that query, in the other database's SQL
     * @param connection the NAME in the {@code incremental.source.NAME.*} properties; null until it is inferred
     * @param lud what says when a row last changed
     */
    record Import(
            boolean versioned,
            List<Token> table,
            @Nullable String select,
            @Nullable Name connection,
            @Nullable Lud lud,
            boolean trackDeletes)
            implements Origin {
        public Import from(Name connection) {
            return new Import(versioned, table, select, connection, lud, trackDeletes);
        }

        public TableName table(LexicalRules sourceRules) {
            return new TableName(table.stream().map(sourceRules::name).toList());
        }

        public boolean keepsDeleted() {
            return !versioned && !trackDeletes;
        }

        /** Whether a refresh reads only the recent end of the source. */
        public boolean followsLud() {
            return !versioned && lud != null;
        }

        /** The table and its connection, for messages. */
        public String source() {
            return (select == null ? writtenTable() : "the SELECT") + " from " + connection;
        }

        /** The statement up to its options. */
        String text(LexicalRules rules) {
            return "IMPORT " + (versioned ? "VERSIONED" : "UPDATEABLE") + " SOURCE "
                    + (select == null ? writtenTable() : "(" + select + ")")
                    + (connection == null ? "" : " FROM " + rules.quote(connection))
                    + (lud == null ? "" : " WITH LUD[" + lud.text() + "]")
                    + (trackDeletes ? " WITH TRACKDELETES" : "");
        }

        private String writtenTable() {
            return table.stream().map(Token::text).collect(joining("."));
        }
    }
}
