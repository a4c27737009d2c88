package org.incrementaljdbc.engine.trino;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.incrementaljdbc.dialect.trino.TrinoTypes;
import org.incrementaljdbc.engine.lakehouse.Settings;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.query.Routine;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.jspecify.annotations.Nullable;

/** Reads {@code information_schema}. */
record TrinoCatalog(Session session, Settings settings) implements Catalog {
    static final LexicalRules RULES = LexicalRules.STANDARD;

    private static final String COLUMNS = """
            SELECT column_name, data_type, is_nullable = 'YES',
              (SELECT view_definition FROM %1$s.information_schema.views WHERE %2$s)
            FROM %1$s.information_schema.columns WHERE %2$s ORDER BY ordinal_position""";

    private record Entry(Column column, @Nullable String view) {}

    /** A view is read as it is: its text runs with its owner's rights, in a schema that the catalog does not show. */
    @Override
    public Optional<Relation> relation(TableName written) {
        TableName name = settings.qualify(written);
        String named = inSchemaOf(name) + " AND table_name = "
                + RULES.literal(name.name().text());
        List<Entry> entries = session.query(
                COLUMNS.formatted(catalogOf(name), named),
                row -> new Entry(
                        new Column(new Name(row.getString(1)), TrinoTypes.of(row.getString(2)), row.getBoolean(3)),
                        row.getString(4)));
        if (entries.isEmpty()) {
            return Optional.empty();
        }
        String view = entries.get(0).view();
        List<Column> columns = entries.stream().map(Entry::column).toList();
        String version = view == null ? "" : Helpers.digest(view);
        return Optional.of(new Relation(name, view == null, columns, List.of(), false, null, false, "", "", version));
    }

    static String catalogOf(TableName table) {
        return RULES.quote(table.parts().get(0));
    }

    static String inSchemaOf(TableName table) {
        return "table_schema = " + RULES.literal(table.parts().get(1).text());
    }

    @Override
    public Map<TableName, Routine> routines(Set<TableName> names) {
        return new TrinoRoutines(session).named(names);
    }

    @Override
    public List<Column> describe(String select) {
        return describe(session, select);
    }

    static List<Column> describe(Session session, String select) {
        return session.describe("SELECT * FROM (" + select + ") AS _described LIMIT 0", metadata -> {
            List<Column> columns = new ArrayList<>();
            for (int i = 1; i <= metadata.getColumnCount(); i++) {
                Name name = new Name(metadata.getColumnLabel(i).toLowerCase(Locale.ENGLISH));
                columns.add(new Column(name, TrinoTypes.of(metadata.getColumnTypeName(i)), true));
            }
            return columns;
        });
    }
}
