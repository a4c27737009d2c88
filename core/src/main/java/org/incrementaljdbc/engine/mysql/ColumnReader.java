package org.incrementaljdbc.engine.mysql;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.incrementaljdbc.dialect.Operation;
import org.incrementaljdbc.dialect.mysql.MySqlDialect;
import org.incrementaljdbc.dialect.mysql.MySqlTypes;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** Reads a query's columns from an empty temporary table, since the drivers report neither collations nor whole types. */
record ColumnReader(Session session, MySqlDialect dialect, Variables variables, Helpers helpers) {
    /** Ours, or the one that MySQL adds under {@code sql_generate_invisible_primary_key}. */
    private static final String IS_ROW_KEY =
            "Field IN ('my_row_id', '" + MySqlDialect.ROW_KEY + "') AND Extra LIKE '%INVISIBLE%'";

    List<Column> of(String query) {
        return ServerError.REPEATED_COLUMN.recover(() -> ofDistinctNames(query), () -> ofRepeatedNames(query));
    }

    /** A later branch of a UNION, or a subquery, may repeat a name. */
    private List<Column> ofRepeatedNames(String query) {
        List<Name> names = session.describe("(" + query + ") LIMIT 0", described -> {
            List<Name> labels = new ArrayList<>();
            for (int i = 1; i <= described.getColumnCount(); i++) {
                labels.add(new Name(described.getColumnLabel(i)));
            }
            return labels;
        });
        List<Name> numbered = IntStream.range(0, names.size())
                .mapToObj(i -> new Name("_" + i))
                .toList();
        List<Column> columns = ofDistinctNames(
                "SELECT * FROM " + LexicalRules.MYSQL.derivedTable("(" + query + ")", "_numbered", numbered));
        return IntStream.range(0, names.size())
                .mapToObj(i -> columns.get(i).named(names.get(i)))
                .toList();
    }

    private List<Column> ofDistinctNames(String query) {
        TableName described = helpers.table("described");
        String table = LexicalRules.MYSQL.quote(described);
        try {
            create(dialect.workTableLike(described, query));
            return ofTable(session, table);
        } finally {
            session.unstoppable().execute("DROP TEMPORARY TABLE IF EXISTS " + table);
        }
    }

    /** Runs a statement that makes an empty temporary table with a query's columns. */
    long create(Operation.CreateTable create) {
        return variables.makingColumns(() -> ColumnsOnlyQuery.execute(session, create, this::textOfLockingView));
    }

    private Optional<String> textOfLockingView(TableName name) {
        if (variables.isReadCommitted() || name.name().text().startsWith(Helpers.PREFIX)) {
            return Optional.empty();
        }
        String database = name.schema().map(Name::text).orElse(requireNonNullElse(variables.database(), ""));
        return new Schema(session).viewText(TableName.of(database, name.name().text()));
    }

    /** It may be a temporary one, which information_schema does not show. */
    static List<Column> ofTable(Session session, String table) {
        return session.query(
                "SHOW FULL COLUMNS FROM " + table + " WHERE NOT (" + IS_ROW_KEY + ")",
                row -> new Column(
                        new Name(row.getString("Field")),
                        MySqlTypes.of(row.getString("Type"), row.getString("Collation")),
                        true));
    }

    /** The invisible column that is the table's primary key for want of another. */
    static Optional<String> rowKey(Session session, String table) {
        return session.strings("SHOW COLUMNS FROM " + table + " WHERE " + IS_ROW_KEY).stream()
                .findFirst();
    }
}
