package org.incrementaljdbc.engine.h2;

import java.sql.DatabaseMetaData;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.incrementaljdbc.engine.Inventory;
import org.incrementaljdbc.engine.UniqueIndex;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.query.Routine;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.query.SqlType.Kind;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** Reads H2's tables, types and functions. */
record H2Catalog(H2Inventory schema) implements Catalog {
    private static final String KEYS = """
            SELECT I.INDEX_NAME, INDEX_TYPE_NAME = 'PRIMARY KEY', NULLS_DISTINCT = 'NO', COLUMN_NAME
            FROM INFORMATION_SCHEMA.INDEXES I JOIN INFORMATION_SCHEMA.INDEX_COLUMNS C USING (TABLE_SCHEMA, TABLE_NAME, INDEX_NAME)
            WHERE I.TABLE_SCHEMA = ? AND I.TABLE_NAME = ? AND IS_UNIQUE ORDER BY 2 DESC, 1, ORDINAL_POSITION""";
    private static final String NOT_NULL =
            "SELECT COLUMN_NAME FROM INFORMATION_SCHEMA.COLUMNS WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? AND IS_NULLABLE = 'NO'";

    private static final Pattern AGGREGATES = Pattern.compile(
            "count|sum|avg|min|max|every|bool_(and|or)|(stddev|var)(_pop|_samp)?"
                    + "|median|(array|string)_agg|listagg|group_concat|row_number|(dense_|percent_)?rank|ntile|lag|lead|(first|last|nth)_value");
    private static final Pattern UNSTABLE =
            Pattern.compile("(secure_)?rand(om)?(_uuid)?|uuid|now|cur\\w+|local\\w+|sys\\w+");

    @Override
    public Optional<Relation> relation(TableName written) {
        return schema.candidates(written, schema.path()).stream()
                .flatMap(name -> schema.find(name).stream())
                .findFirst()
                .map(this::relation);
    }

    private Relation relation(Inventory.Entry entry) {
        TableName name = entry.name();
        List<Name> notNull = entry.isView() ? List.of() : schema.names(name, NOT_NULL);
        List<Column> columns = describe("SELECT * FROM " + schema.rules().quote(name)).stream()
                .map(column -> new Column(column.name(), column.type(), !notNull.contains(column.name())))
                .toList();
        List<UniqueIndex> keys = uniqueIndexes(name).stream()
                .filter(index -> index.isKeyOf(name, columns, schema.session(), schema.rules()))
                .toList();
        return new Relation(
                name,
                !entry.isView(),
                columns,
                keys.stream().map(UniqueIndex::columns).toList(),
                keys.stream().anyMatch(UniqueIndex::primary),
                entry.isView() ? schema.viewText(name).orElse(null) : null,
                false,
                "",
                "",
                "");
    }

    private List<UniqueIndex> uniqueIndexes(TableName table) {
        record Part(String index, boolean primary, boolean takesNull) {}
        Map<Part, List<Name>> columns = new LinkedHashMap<>();
        schema.about(
                table,
                KEYS,
                row -> columns.computeIfAbsent(
                                new Part(row.getString(1), row.getBoolean(2), row.getBoolean(3)),
                                any -> new ArrayList<>())
                        .add(schema.rules().fromCatalog(row.getString(4))));
        return columns.entrySet().stream()
                .map(index -> new UniqueIndex(
                        index.getKey().primary(),
                        index.getValue(),
                        index.getKey().takesNull(),
                        false))
                .toList();
    }

    /** Nothing shows what a user's function, which is Java code, depends on. So those are left out, as unknown. */
    @Override
    public Map<TableName, Routine> routines(Set<TableName> names) {
        List<String> scalars = schema.session().ask(connection -> {
            DatabaseMetaData database = connection.getMetaData();
            String all = String.join(
                    ",",
                    database.getNumericFunctions(),
                    database.getStringFunctions(),
                    database.getTimeDateFunctions());
            return List.of(all.toLowerCase(Locale.ROOT).split(",", -1));
        });
        Map<TableName, Routine> routines = new HashMap<>();
        for (TableName name : names) {
            String bare = name.schema().isEmpty() ? name.name().text().toLowerCase(Locale.ROOT) : "";
            boolean isUnstable = UNSTABLE.matcher(bare).matches();
            if (AGGREGATES.matcher(bare).matches()) {
                routines.put(name, new Routine(Routine.Kind.AGGREGATE, true, ""));
            } else if (isUnstable || scalars.contains(bare)) {
                routines.put(name, new Routine(Routine.Kind.SCALAR, !isUnstable, ""));
            }
        }
        return routines;
    }

    @Override
    public List<Column> describe(String select) {
        boolean collates = !schema.session()
                .strings(
                        "SELECT 1 FROM INFORMATION_SCHEMA.SETTINGS WHERE SETTING_NAME = 'COLLATION' AND SETTING_VALUE <> 'OFF'")
                .isEmpty();
        return schema.session().describePrepared(select, result -> {
            List<Column> columns = new ArrayList<>();
            for (int i = 1; i <= result.getColumnCount(); i++) {
                SqlType type = type(result.getColumnTypeName(i), result.getPrecision(i), result.getScale(i), collates);
                columns.add(new Column(schema.rules().fromCatalog(result.getColumnLabel(i)), type, true));
            }
            return columns;
        });
    }

    private static SqlType type(String name, int precision, int scale, boolean collates) {
        return switch (name) {
            case "TINYINT", "SMALLINT", "INTEGER", "BIGINT" -> new SqlType(name, name, Kind.INTEGER);
            case "NUMERIC", "DECIMAL" ->
                new SqlType("NUMERIC(" + precision + "," + scale + ")", "NUMERIC", Kind.DECIMAL);
            case "REAL", "DOUBLE PRECISION", "DECFLOAT" -> new SqlType(name, name, Kind.FLOAT);
            case "CHARACTER VARYING" ->
                new SqlType("VARCHAR(" + precision + ")", name, collates ? Kind.LOOSE_TEXT : Kind.TEXT);
            case "CHARACTER", "VARCHAR_IGNORECASE" -> new SqlType(name + "(" + precision + ")", name, Kind.LOOSE_TEXT);
            case "BINARY", "BINARY VARYING" -> new SqlType(name + "(" + precision + ")", name, Kind.SORTABLE);
            case "DATE" -> new SqlType(name, name, Kind.DATE);
            case "TIMESTAMP", "TIMESTAMP WITH TIME ZONE" ->
                new SqlType(name.replace("TIMESTAMP", "TIMESTAMP(" + scale + ")"), name, Kind.TIMESTAMP);
            case "TIME" -> new SqlType("TIME(" + scale + ")", name, Kind.SORTABLE);
            case "BOOLEAN", "UUID" -> new SqlType(name, name, Kind.SORTABLE);
            default -> new SqlType(name, name, name.matches("(?s)ENUM\\(.*'\\)") ? Kind.SORTABLE : Kind.OTHER);
        };
    }
}
