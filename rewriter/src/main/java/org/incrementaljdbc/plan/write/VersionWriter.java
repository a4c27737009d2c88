package org.incrementaljdbc.plan.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Match;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.dialect.SingleStatementDialect;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.plan.spec.Versioning;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.query.SqlWriter;
import org.jspecify.annotations.Nullable;

/**
 * Writes recomputed rows to a history table. It inserts versions and moves their ends, and never deletes one.
 *
 * <pre>
 * table:  (1, Leeds, Jan, Mar) (1, York, Mar, NULL)
 * fresh:  (1, Hull, Feb)
 * after:  (1, Leeds, Jan, Feb) (1, Hull, Feb, Mar) (1, York, Mar, NULL)
 * </pre>
 *
 * <p>A version that is replaced under its own time ends where it began. Such an empty version takes no further part,
 * so the others never overlap, and their key and start identify them.
 */
final class VersionWriter {
    private static final String SIGN = Delta.SIGN;

    /** Where a version stands among those of its key. A key that returns may do so with an old time, and still comes last. */
    private static final String PLACE = "_incremental_place";

    /** 1 for a row that opens a version only if its key would otherwise have none open. */
    private static final String REOPENS = "_incremental_reopens";

    private final ProgramBuilder program;
    private final Dialect dialect;
    private final Target target;
    private final Versioning versioning;
    private final ColumnMapping mapping;
    private final Match key;
    private final Column validFrom;
    private final Column validTo;
    private final String from;
    private final String to;
    private final String now;

    /** The column that times the versions, if one does. */
    private final @Nullable String time;

    VersionWriter(ProgramBuilder program, Target target, ColumnMapping mapping) {
        this.program = program;
        this.target = target;
        this.mapping = mapping;
        dialect = target.dialect();
        versioning = requireNonNull(target.policy().versioning());
        key = new Match(dialect, mapping.columns(target.policy().sets()));
        validFrom = new Column(versioning.validFrom().name(), mapping.storedType(versioning.validFrom()), false);
        validTo = new Column(versioning.validTo().name(), validFrom.type(), true);
        from = dialect.quote(validFrom.name());
        to = dialect.quote(validTo.name());
        now = dialect.cast(dialect.now(), validFrom.type());
        time = versioning.time() == null
                ? null
                : dialect.quote(mapping.column(versioning.time()).name());
    }

    /** The fresh rows are all that the query has in a part of the table. */
    void write(String rows, Part part) {
        String fresh = onePerVersion(rows);
        List<Column> compared = mapping.columns(Stream.concat(checked().stream(), Stream.ofNullable(versioning.time()))
                .distinct()
                .toList());
        String arrived = program.filled(
                "find the new versions",
                "arrived",
                key.missing(
                        list(),
                        fresh,
                        versions(),
                        compared.isEmpty() ? List.of() : List.of(dialect.identical(compared, Merge.OLD, Merge.NEW))),
                key.columns());
        Stream<String> closed = part.lackedBy(key, fresh).stream()
                .filter(any -> versioning.closesDeleted())
                .map(gone -> "SELECT 0, %s, %s, greatest(%2$s, %s) FROM %s AS _old WHERE %s IS NULL AND %s"
                        .formatted(list(), from, now, dialect.quote(target.table()), to, gone));
        String changes = program.filled(
                "place them among the old ones",
                "versions",
                Stream.concat(Stream.of(ended(chain(fresh, arrived))), closed).collect(joining("\nUNION ALL\n")),
                key.columns());
        new RowChecks(program, target).test(signed(changes, 1), mapping.columns());
        apply(changes);
    }

    /** Without a time a key must not repeat. With one, rows that tie are settled as {@code latest_by} always does. */
    private String onePerVersion(String rows) {
        if (versioning.time() == null) {
            new DuplicateKeys(program, target.table(), key).refuseAmong(rows);
            return rows;
        }
        program.add(new Step(
                "check that each version has a time",
                "SELECT %s FROM %s AS _new WHERE %s IS NULL LIMIT 1".formatted(dialect.list(key.columns()), rows, time),
                Step.Effect.FINDS_UNTIMED_VERSION));
        List<Integer> version = Stream.concat(target.policy().sets().stream(), Stream.of(versioning.time()))
                .toList();
        return program.filled("take one row for each version", "fresh", latest(rows, version), key.columns());
    }

    private String latest(String rows, List<Integer> by) {
        return new LatestVersions(target)
                .among(
                        "SELECT * FROM " + rows + " AS _new",
                        List.copyOf(mapping.positions()),
                        by,
                        requireNonNull(versioning.time()));
    }

    /** The stored and the new versions of each key that has a new one, or that has returned. */
    private String chain(String fresh, String arrived) {
        String keys = dialect.list(key.columns());
        String unopened =
                SqlWriter.nested(key.missing(list(), fresh, versioning.current(dialect, target.table()), List.of()));
        String changed = time == null
                ? arrived
                : program.filled(
                        "find the keys that change",
                        "scope",
                        "SELECT %1$s FROM %2$s UNION SELECT %1$s FROM %3$s AS _unopened"
                                .formatted(keys, arrived, unopened),
                        key.columns());
        String start = time == null ? now : dialect.cast(time, validFrom.type());
        String chain = """
                SELECT 0 AS %1$s, %2$s, %3$s, %4$s, %5$s AS %6$s, 0 AS %7$s FROM (%8$s) AS _stored
                UNION ALL SELECT 1, %2$s, %9$s, NULL, %10$s, 0 FROM %11$s""".formatted(
                        SIGN,
                        list(),
                        from,
                        to,
                        time == null ? "0" : "max(%s) OVER (PARTITION BY %s ORDER BY %s)".formatted(time, keys, from),
                        PLACE,
                        REOPENS,
                        key.among(versions(), changed),
                        start,
                        time == null ? "0" : time,
                        arrived);
        return time == null ? chain : reopened(withoutRepeats(chain), unopened);
    }

    /** Leaves out a new version that differs from the one before it in no checked column. */
    private String withoutRepeats(String chain) {
        if (checked().contains(versioning.time())) {
            return chain;
        }
        String image = dialect.image(mapping.columns(checked()), "_chain");
        return """
                SELECT %1$s FROM (
                  SELECT _chain.*, row_number() OVER (%2$s) AS _incremental_number, %3$s AS _incremental_image, lag(%3$s) OVER (%2$s) AS _incremental_before
                  FROM (%4$s) AS _chain
                ) AS _compared WHERE %5$s = 0 OR _incremental_number = 1 OR %6$s""".formatted(
                        chainList(),
                        order(),
                        image,
                        chain,
                        SIGN,
                        dialect.isNotTrue(
                                dialect.nullSafeEquals("_incremental_image", "_incremental_before", SqlType.UNKNOWN)));
    }

    /** A key whose last version is closed, and that the query has again, gets its latest row as a version from now on. */
    private String reopened(String chain, String unopened) {
        return """
                SELECT %1$s, %2$s, CASE WHEN %3$s = 1 THEN greatest(%4$s, _incremental_before) ELSE %4$s END AS %4$s, %5$s, %6$s, %3$s FROM (
                  SELECT _chain.*, lag(%5$s) OVER (%7$s) AS _incremental_before
                  FROM (%8$s
                    UNION ALL SELECT 1, %2$s, %9$s, NULL, %10$s, 1 FROM (%11$s) AS _returned) AS _chain
                ) AS _compared WHERE %3$s = 0 OR _incremental_before IS NOT NULL""".formatted(
                        SIGN,
                        list(),
                        REOPENS,
                        from,
                        to,
                        PLACE,
                        order(),
                        chain,
                        now,
                        time,
                        latest(unopened, target.policy().sets()));
    }

    /** The versions that are new or get another end. Each ends where the next begins, unless a delete ended it sooner. */
    private String ended(String chain) {
        return """
                SELECT %1$s, %2$s, %3$s AS %4$s, _incremental_end AS %5$s FROM (
                  SELECT _next.*, CASE WHEN _incremental_next IS NULL THEN %5$s
                    WHEN _incremental_closed > %4$s AND _incremental_closed < _incremental_next THEN _incremental_closed
                    ELSE greatest(%4$s, _incremental_next) END AS _incremental_end
                  FROM (
                    SELECT _chain.*, min(%4$s) OVER (%6$s ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING) AS _incremental_next,
                      max(%4$s) OVER (%6$s ROWS UNBOUNDED PRECEDING) AS _incremental_start,
                      max(%5$s) OVER (%6$s ROWS UNBOUNDED PRECEDING) AS _incremental_closed
                    FROM (%7$s) AS _chain
                  ) AS _next
                ) AS _ended WHERE %1$s = 1 OR %8$s""".formatted(
                        // The server's clock may have been put back since the last version began.
                        SIGN,
                        list(),
                        time == null ? "_incremental_start" : from,
                        from,
                        to,
                        order(),
                        chain,
                        dialect.isNotTrue(dialect.nullSafeEquals("_incremental_end", to, validTo.type())));
    }

    private void apply(String changes) {
        List<Column> columns = Stream.concat(mapping.columns().stream(), Stream.of(validFrom, validTo))
                .toList();
        Match version = new Match(
                dialect,
                Stream.concat(key.columns().stream(), Stream.of(validFrom)).toList());
        String isLive = isLive(Merge.OLD + ".");
        if (dialect instanceof SingleStatementDialect single) {
            String on = "_new.%s = 0 AND %s AND %s"
                    .formatted(SIGN, version.on(version.arms().get(0), Merge.OLD, Merge.NEW), isLive);
            new SingleStatementWrite(program, single, List.of())
                    .ofSigned(target.table(), columns, changes, on, on, List.of(validTo));
            return;
        }
        program.ifAny(changes, () -> {
            program.add(dialect.updates(new Merge(
                    target.table(),
                    columns,
                    version,
                    signed(changes, 0),
                    List.of(),
                    List.of(validTo),
                    isLive,
                    false,
                    false)));
            program.add(new Step(
                    "insert new versions",
                    dialect.insert(
                            target.table(),
                            columns,
                            "SELECT %s FROM %s AS _new".formatted(dialect.list(columns), signed(changes, 1))),
                    Step.Effect.INSERTS));
        });
    }

    /** The stored versions that a new one may follow or come before. */
    private String versions() {
        return "(SELECT * FROM %s WHERE %s)".formatted(dialect.quote(target.table()), isLive(""));
    }

    private String isLive(String qualifier) {
        return (time == null ? "%1$s IS NULL" : "(%1$s IS NULL OR %1$s > %2$s)")
                .formatted(qualifier + to, qualifier + from);
    }

    private String order() {
        return "PARTITION BY %s ORDER BY %s ASC, %s ASC, %s ASC, %s ASC"
                .formatted(dialect.list(key.columns()), REOPENS, PLACE, SIGN, from);
    }

    private List<Integer> checked() {
        return target.steady(versioning.checked()).stream()
                .filter(mapping.positions()::contains)
                .toList();
    }

    private String list() {
        return dialect.list(mapping.columns());
    }

    private String chainList() {
        return String.join(", ", SIGN, list(), from, to, PLACE, REOPENS);
    }

    private static String signed(String changes, int sign) {
        return "(SELECT * FROM %s WHERE %s = %d)".formatted(changes, SIGN, sign);
    }
}
