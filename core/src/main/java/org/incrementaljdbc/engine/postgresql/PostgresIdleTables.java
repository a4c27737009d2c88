package org.incrementaljdbc.engine.postgresql;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.incrementaljdbc.engine.Engine;
import org.incrementaljdbc.engine.IdleProof;
import org.incrementaljdbc.engine.IdleTables;
import org.incrementaljdbc.engine.Transaction;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.DatabaseFailure;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Proves tables idle by the versions of their catalog rows, and by their logs. */
record PostgresIdleTables(Session session, Engine engine) implements IdleTables {
    private static final Logger LOG = LoggerFactory.getLogger(PostgresIdleTables.class);
    private static final LexicalRules RULES = LexicalRules.POSTGRESQL;

    /** A relation has a version only if these rows say all about it. The triggers are those of logs, and those that note edits. */
    private static final String VERSIONS = """
            SELECT name, (
              SELECT md5(concat(c.oid, ' ', c.xmin, ' ', pg_relation_filenode(c.oid),
                (SELECT array_agg(xmin) FROM pg_index WHERE indrelid = c.oid), a.versions,
                (SELECT array_agg(xmin) FROM pg_constraint WHERE conrelid = c.oid),
                (SELECT array_agg(ARRAY[g.xmin, (SELECT xmin FROM pg_proc WHERE oid = tgfoid)]) FROM pg_trigger g WHERE tgrelid = c.oid),
                (SELECT concat(pg_postmaster_start_time(), current_database(), ARRAY(SELECT xmin FROM pg_extension),
                  ARRAY(SELECT ARRAY[o.xmin, (SELECT xmin FROM pg_proc WHERE oid = oprcode)] FROM pg_operator o WHERE oid >= %1$s ORDER BY oid)))))
              FROM pg_class c, LATERAL (SELECT array_agg(xmin) AS versions, max(atttypid) AS type FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0) AS a
              WHERE c.oid = to_regclass(name) AND relkind = 'r' AND NOT relhassubclass AND a.type < %1$s
                AND has_table_privilege(c.oid, 'SELECT') AND NOT row_security_active(c.oid)
                AND NOT EXISTS (SELECT FROM pg_proc WHERE proname = ANY (string_to_array(?, chr(1))::name[]) AND oid >= %1$s)) AS version, expected
            FROM unnest(string_to_array(?, chr(1)), string_to_array(?, ' ')) AS asked (name, expected)""".formatted(PostgresCatalog.FIRST_USER_OID);

    /** It fails unless all are as expected, so that the next statement never reads a table that someone has put in another's place. */
    private static final String REQUIRE_VERSIONS =
            "SELECT 1 / bool_and(version IS NOT DISTINCT FROM expected)::integer FROM (" + VERSIONS + ") AS found";

    /** Whoever owns a state may have written its proof and settings, so those count only under that role. */
    private static final String REQUIRE_OWNER = """
            SELECT 1 / pg_catalog.bool_and(EXISTS (SELECT FROM pg_catalog.pg_class
                WHERE oid = name::pg_catalog.regclass AND pg_catalog.pg_get_userbyid(relowner) = current_user))::integer
            FROM pg_catalog.unnest(pg_catalog.string_to_array(?, pg_catalog.chr(1))) AS name""";

    private static final String GRANTED = "SELECT 1 FROM pg_class WHERE oid = to_regclass(?) AND relacl IS NOT NULL";

    /** A row of format 0 notes an edit. */
    private static final String RENEW = """
            _%1$d AS (UPDATE %2$s SET facts = ? WHERE format = %3$d AND definition = ? AND facts = ?
              AND NOT EXISTS (SELECT FROM %2$s WHERE format = 0) AND %4$s%5$s RETURNING %1$d)""";

    @Override
    public Optional<IdleProof> prove(
            Helpers table,
            Name owner,
            List<TableName> relations,
            List<TableName> routines,
            Map<TableName, String> logs) {
        if (routines.stream().anyMatch(PostgresRoutines::searchesText)) {
            return Optional.empty();
        }
        List<String> functions =
                routines.stream().map(name -> name.name().text()).distinct().toList();
        Stream<String> names = Stream.of(List.of(table.state()), relations, logs.keySet())
                .flatMap(Collection::stream)
                .map(RULES::quote);
        Map<String, String> versions = new TreeMap<>();
        Supplier<Boolean> isShared =
                () -> !session.strings(GRANTED, RULES.quote(table.table())).isEmpty();
        session.readAhead(() -> {
            boolean unused = isShared.get();
        });
        session.query(
                        VERSIONS,
                        row -> Map.entry(
                                row.getString(1),
                                Optional.ofNullable(row.getString(2)).orElse("")),
                        list(functions.stream()),
                        list(names),
                        "")
                .forEach(entry -> versions.put(entry.getKey(), entry.getValue()));
        return Optional.of(new IdleProof(owner, isShared.get(), versions, functions, logs))
                .filter(any -> !versions.containsValue(""));
    }

    @Override
    public Set<Integer> renew(Map<String, String> settings, List<Renewal> renewals) {
        if (!session.ask(Pgjdbc::isOutsideTransaction)) {
            return Set.of();
        }
        List<IdleProof> proofs = renewals.stream().map(Renewal::proof).toList();
        List<TableName> states =
                renewals.stream().map(PostgresIdleTables::state).toList();
        try {
            engine.tables().requireRole(proofs.get(0).owner());
            Transaction transaction = engine.begin(states.get(0));
            try {
                transaction.actAs(proofs.get(0).owner());
                transaction.reusePlans();
                lock(states.stream(), "SHARE UPDATE EXCLUSIVE");
                lock(proofs.stream().flatMap(proof -> proof.logs().keySet().stream()), "ACCESS SHARE");
                session.defer(REQUIRE_OWNER, list(states.stream().map(RULES::quote)));
                transaction.pin(settings);
                requireVersions(proofs);
                return store(renewals);
            } catch (RuntimeException e) {
                transaction.rollback(true);
                throw e;
            }
        } catch (DatabaseFailure | Refusal | IllegalArgumentException e) {
            LOG.debug("the tables are refreshed one by one", e);
            return Set.of();
        }
    }

    private void lock(Stream<TableName> tables, String mode) {
        session.defer(tables.distinct()
                .map(RULES::quote)
                .collect(joining(", ", "LOCK TABLE ", " IN " + mode + " MODE NOWAIT")));
    }

    /** Two proofs may expect different versions of one relation. */
    private void requireVersions(List<IdleProof> proofs) {
        List<Map.Entry<String, String>> versions = proofs.stream()
                .flatMap(proof -> proof.versions().entrySet().stream())
                .distinct()
                .toList();
        session.defer(
                REQUIRE_VERSIONS,
                list(proofs.stream().flatMap(proof -> proof.routines().stream())),
                versions.stream().map(Map.Entry::getKey).collect(joining("\1")),
                versions.stream().map(Map.Entry::getValue).collect(joining(" ")));
    }

    private Set<Integer> store(List<Renewal> renewals) {
        StringJoiner updates = new StringJoiner(",\n", "WITH ", "\n");
        StringJoiner places = new StringJoiner(" UNION ALL ");
        List<String> parameters = new ArrayList<>();
        for (int i = 0; i < renewals.size(); i++) {
            Renewal renewal = renewals.get(i);
            updates.add(RENEW.formatted(
                    i,
                    RULES.quote(state(renewal)),
                    renewal.before().format(),
                    logsAreEmpty(renewal),
                    renewal.upstream().stream()
                            .map(place -> " AND EXISTS (TABLE _" + place + ")")
                            .collect(joining())));
            places.add("TABLE _" + i);
            parameters.addAll(List.of(
                    renewal.after().facts(),
                    renewal.before().definition(),
                    renewal.before().facts()));
        }
        boolean isShared = renewals.stream().anyMatch(renewal -> renewal.proof().isShared());
        List<Integer> renewed = session.query(
                updates.toString() + places + (isShared ? "" : ";\nCOMMIT"),
                row -> row.getInt(1),
                parameters.toArray(String[]::new));
        if (isShared) {
            session.deferring(() -> renewed.stream()
                    .map(renewals::get)
                    .filter(renewal -> renewal.proof().isShared())
                    .forEach(renewal -> engine.tables().showFreshness(state(renewal), renewal.freshness())));
            session.execute("COMMIT");
        }
        return new HashSet<>(renewed);
    }

    private String logsAreEmpty(Renewal renewal) {
        return renewal.proof().logs().entrySet().stream()
                .map(log -> new PostgresLogTable(engine.dialect(), log.getKey(), renewal.table())
                        .isEmptyAfter(LogPosition.parse(log.getValue())))
                .collect(joining(" AND "));
    }

    private static TableName state(Renewal renewal) {
        return new Helpers(renewal.table(), RULES).state();
    }

    private static String list(Stream<String> names) {
        return names.distinct().collect(joining("\1"));
    }
}
