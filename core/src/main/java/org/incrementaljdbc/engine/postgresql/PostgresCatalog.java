package org.incrementaljdbc.engine.postgresql;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.incrementaljdbc.engine.UniqueIndex;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.query.Catalog;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Relation;
import org.incrementaljdbc.query.Routine;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Tokens;
import org.jspecify.annotations.Nullable;

/** Reads pg_catalog. */
final class PostgresCatalog implements Catalog {
    static final String FIRST_USER_OID = "16384";

    private static final LexicalRules RULES = LexicalRules.POSTGRESQL;

    /** The table access method that is known to give each row an {@code xmin} and a {@code ctid}. */
    private static final String HEAP = "(SELECT oid FROM pg_am WHERE amname = 'heap')";

    /** What few relations have is asked for apart, since every refresh pays for planning this. */
    private static final String RELATION = """
            SELECT n.nspname, c.relname, c.oid::text, c.relkind, c.relhassubclass, c.relfilenode::text,
              has_table_privilege(c.oid, 'SELECT') AND c.oid >= %2$s, row_security_active(c.oid), %1$s,
              (SELECT coalesce(string_agg(attname || ' ' || pg_get_expr(adbin, adrelid), ', ' ORDER BY attnum), '')
               FROM pg_attribute JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum WHERE attrelid = c.oid AND attgenerated = 'v'),
              c.relkind = 'p' OR c.relam = %3$s, %4$s, EXTRACT(epoch FROM pg_postmaster_start_time())::text
            FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.oid = to_regclass(?)""";

    /** Partitions and inheriting tables at any depth: whether all are stored here, and their files. One that is being detached is out already. */
    private static final String HEIRS = """
            WITH RECURSIVE tree AS (
              SELECT inhrelid FROM pg_inherits WHERE inhparent = ?::oid AND NOT inhdetachpending
              UNION SELECT i.inhrelid FROM pg_inherits i JOIN tree ON i.inhparent = tree.inhrelid AND NOT i.inhdetachpending)
            SELECT bool_and(relkind = 'p' OR (relkind = 'r' AND relam = %s)), string_agg(oid || ':' || relfilenode, ',' ORDER BY oid)
            FROM tree JOIN pg_class ON oid = inhrelid HAVING count(*) > 0""".formatted(HEAP);

    /** A view is looked into only if its sources would give this role the same rows. */
    private static final String VIEW_TEXT = """
            SELECT rtrim(pg_get_viewdef(v.oid), ';') FROM pg_class v
            WHERE v.oid = ?::oid AND NOT coalesce(array_to_string(v.reloptions, ',') ~* 'security_barrier=(t|on|y|1)', false)
              AND NOT EXISTS (
                SELECT FROM pg_rewrite r
                JOIN pg_depend d ON d.classid = 'pg_rewrite'::regclass AND d.objid = r.oid AND d.refclassid = 'pg_class'::regclass
                JOIN pg_class source ON source.oid = d.refobjid
                WHERE r.ev_class = v.oid AND (source.relrowsecurity OR NOT has_table_privilege(source.oid, 'SELECT')
                  OR NOT has_schema_privilege(source.relnamespace, 'USAGE')))""";

    /** The labels of the enums, and the fields of the composite types, that the columns are made of. */
    private static final String TYPE_DEFINITIONS = """
            WITH RECURSIVE used AS (
              SELECT atttypid AS oid FROM pg_attribute WHERE attrelid = ?::oid AND attnum > 0
              UNION SELECT part FROM used JOIN pg_type t USING (oid),
                unnest(ARRAY[t.typelem, t.typbasetype] || ARRAY(SELECT atttypid FROM pg_attribute WHERE attrelid = t.typrelid AND attnum > 0)
                  || ARRAY(SELECT rngsubtype FROM pg_range WHERE t.oid IN (rngtypid, rngmultitypid))) AS part)
            SELECT md5(string_agg(concat(t.typname, ARRAY(SELECT enumlabel FROM pg_enum WHERE enumtypid = t.oid ORDER BY enumsortorder),
              ARRAY(SELECT attname FROM pg_attribute WHERE attrelid = t.typrelid AND attnum > 0 ORDER BY attnum)), ',' ORDER BY t.typname))
            FROM used JOIN pg_type t USING (oid)""";

    /** From version 18, NOT NULL can be NOT VALID, and then says nothing of older rows. */
    private static final String COLUMNS = """
            SELECT a.attname, coalesce(base.typname, t.typname), coalesce(format_type(base.oid, t.typtypmod), format_type(t.oid, a.atttypmod)),
              (SELECT collname FROM pg_collation WHERE oid = a.attcollation AND NOT collisdeterministic),
              a.attnotnull AND NOT EXISTS (SELECT FROM pg_constraint WHERE conrelid = a.attrelid AND contype = 'n' AND NOT convalidated AND conkey[1] = a.attnum),
              a.attnum, t.oid >= %s, CASE WHEN a.attcollation <> t.typcollation THEN a.attcollation::regcollation::text END, t.oid,
              coalesce(base.typtype, t.typtype) = 'e'
            FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid LEFT JOIN pg_type base ON base.oid = t.typbasetype
            WHERE a.attrelid = ?::oid AND a.attnum > 0 AND NOT a.attisdropped ORDER BY a.attnum""".formatted(FIRST_USER_OID);

    /** The unique indexes that compare as their columns do. The last column says that this transaction may have put off a check. */
    private static final String KEYS = """
            SELECT i.indisprimary, array_agg(a.attname::text ORDER BY k.place), i.indnullsnotdistinct,
              NOT i.indimmediate AND pg_current_xact_id_if_assigned() IS NOT NULL
            FROM pg_index i, unnest(i.indkey::int2[], i.indcollation::oid[], i.indclass::oid[]) WITH ORDINALITY AS k (attnum, collation_used, class, place), pg_attribute a
            WHERE i.indrelid = ?::oid AND i.indisunique AND i.indisvalid AND i.indpred IS NULL AND i.indexprs IS NULL
              AND k.place <= i.indnkeyatts AND a.attrelid = i.indrelid AND a.attnum = k.attnum
            GROUP BY i.indexrelid, i.indisprimary, i.indnullsnotdistinct, i.indimmediate
            HAVING bool_and(k.collation_used = a.attcollation) AND bool_and(has_column_privilege(a.attrelid, a.attnum, 'SELECT'))
              AND bool_and(i.indisprimary OR EXISTS (SELECT FROM pg_opclass used
                JOIN pg_amop mine ON mine.amopfamily = used.opcfamily AND mine.amoplefttype = used.opcintype AND mine.amoprighttype = used.opcintype AND mine.amopstrategy = 3
                JOIN pg_amop usual ON usual.amopopr = mine.amopopr AND usual.amopstrategy = 3
                WHERE used.oid = k.class AND usual.amopfamily = (SELECT opcfamily FROM pg_opclass
                  WHERE opcdefault AND opcmethod = used.opcmethod AND opcintype IN (%s, used.opcintype) ORDER BY opcintype = used.opcintype LIMIT 1)))
            ORDER BY i.indisprimary DESC, 2""".formatted(PostgresOperators.baseType("a.atttypid"));

    private final Session session;
    private final boolean seesSystemIdentifier;
    private final PostgresLocales locales;

    PostgresCatalog(Session session, boolean seesSystemIdentifier, PostgresLocales locales) {
        this.locales = locales;
        this.session = session;
        this.seesSystemIdentifier = seesSystemIdentifier;
    }

    private record Found(
            TableName name,
            String oid,
            String kind,
            boolean mayHaveHeirs,
            String file,
            boolean readable,
            boolean secured,
            String system,
            String virtualColumns,
            boolean isHeap,
            String extensions,
            String serverStart) {}

    private record Heirs(boolean stored, String files) {
        /** A table's first file has the table's own number, and a partitioned table has none. */
        Stream<String> replacedFiles() {
            return Arrays.stream(files.split(",", -1)).filter(file -> !file.matches("(\\d+):(\\1|0)"));
        }
    }

    private record Attribute(
            Column column,
            int number,
            boolean hasUserType,
            @Nullable String collation) {}

    @Override
    public Optional<Relation> relation(TableName name) {
        String sql = RELATION.formatted(
                seesSystemIdentifier ? "(pg_control_system()).system_identifier::text" : "''",
                FIRST_USER_OID,
                HEAP,
                PostgresExtensions.INSTALLED);
        return session.first(
                        sql,
                        row -> new Found(
                                TableName.of(row.getString(1), row.getString(2)),
                                row.getString(3),
                                row.getString(4),
                                row.getBoolean(5),
                                row.getString(6),
                                row.getBoolean(7),
                                row.getBoolean(8),
                                row.getString(9),
                                row.getString(10),
                                row.getBoolean(11),
                                row.getString(12),
                                row.getString(13)),
                        RULES.quote(name))
                .map(this::relation);
    }

    private Relation relation(Found found) {
        String oid = found.oid();
        Optional<Heirs> heirs = found.mayHaveHeirs()
                ? session.first(HEIRS, row -> new Heirs(row.getBoolean(1), row.getString(2)), oid)
                : Optional.empty();
        // A parent's constraints do not bind the tables that inherit from it, nor a foreign table's its rows.
        PostgresExtensions extensions = new PostgresExtensions(session);
        boolean isHypertable = extensions.isHypertable(found.extensions(), oid);
        boolean constrained =
                isHypertable || (!found.kind().equals("f") && !(found.kind().equals("r") && heirs.isPresent()));
        List<Attribute> attributes = session.query(
                COLUMNS,
                row -> new Attribute(
                        new Column(new Name(row.getString(1)), type(row), !(constrained && row.getBoolean(5))),
                        row.getInt(6),
                        row.getBoolean(7),
                        row.getString(8)),
                oid);
        List<Column> columns = attributes.stream().map(Attribute::column).toList();
        List<UniqueIndex> keys = constrained ? keys(found, columns) : List.of();
        boolean isTable = found.readable()
                && found.kind().matches("[rpm]")
                && found.isHeap()
                && !isHypertable
                && !extensions.isDistributed(found.extensions(), oid)
                && heirs.map(Heirs::stored).orElse(true);
        // All that changes rows with no new xmin: a restore, a rewrite, a swapped partition, row security, a renamed or
        // re-added column. A promoted clone has the same system identifier and its own transaction ids, so a restart
        // counts too.
        String storage = Relation.storage(
                Stream.concat(Stream.of(found.file()), heirs.stream().flatMap(Heirs::replacedFiles))
                        .toList(),
                Helpers.digest(
                        List.of(found.system(), found.serverStart(), found.file(), heirs, found.secured(), attributes)
                                .toString()));
        return new Relation(
                found.name(),
                isTable,
                columns,
                keys.stream().map(UniqueIndex::columns).toList(),
                keys.stream().anyMatch(UniqueIndex::primary),
                found.readable() && found.kind().equals("v")
                        ? session.strings(VIEW_TEXT, oid).stream().findFirst().orElse(null)
                        : null,
                isTable && !found.secured(),
                found.system() + "/" + oid,
                storage,
                (attributes.stream().anyMatch(Attribute::hasUserType)
                                ? session.strings(TYPE_DEFINITIONS, oid).get(0)
                                : "")
                        + attributes.stream()
                                .filter(attribute -> attribute.collation() != null)
                                .map(attribute -> attribute.column().name() + " " + attribute.collation())
                                .toList()
                        + (columns.stream()
                                        .anyMatch(
                                                column -> column.type().family().equals("money"))
                                ? locales.version()
                                : "")
                        + found.virtualColumns());
    }

    private SqlType type(ResultSet column) throws SQLException {
        SqlType type = PostgresTypes.of(column.getString(2), column.getString(3), column.getString(4));
        if (column.getBoolean(10)) {
            return type.asEnum();
        }
        return column.getBoolean(7) && !type.isSortable()
                ? new PostgresOperators(session).withEquality(type, column.getString(9))
                : type;
    }

    private List<UniqueIndex> keys(Found table, List<Column> columns) {
        return session
                .query(
                        KEYS,
                        row -> new UniqueIndex(
                                row.getBoolean(1),
                                Name.list((String[]) row.getArray(2).getArray()),
                                row.getBoolean(3),
                                row.getBoolean(4)),
                        table.oid())
                .stream()
                .filter(index -> index.isKeyOf(table.name(), columns, session, RULES))
                .toList();
    }

    @Override
    public Map<TableName, Routine> routines(Set<TableName> names) {
        return new PostgresRoutines(session, locales.version()).named(names);
    }

    @Override
    public Optional<String> version(List<TableName> relations, List<TableName> routines, String select) {
        return Optional.of(new PostgresVersions(session, this).of(relations, routines) + locales.version());
    }

    @Override
    public List<Column> describe(String select) {
        try {
            return columnsOf(select);
        } catch (DatabaseFailure e) {
            if (e.sqlState().equals("42601")
                    && Tokens.of(select, LexicalRules.POSTGRESQL).stream().anyMatch(token -> token.is("qualify"))) {
                throw Problem.QUALIFY_UNKNOWN.with();
            }
            throw e;
        }
    }

    private List<Column> columnsOf(String select) {
        return session.describe("SELECT * FROM (" + select + ") AS _described LIMIT 0", described -> {
            List<Column> columns = new ArrayList<>();
            for (int i = 1; i <= described.getColumnCount(); i++) {
                columns.add(new Column(
                        new Name(described.getColumnLabel(i)),
                        new PostgresOperators(session).withEquality(PostgresTypes.of(described, i)),
                        true));
            }
            return columns;
        });
    }
}
