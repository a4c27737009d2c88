package org.incrementaljdbc.plan.write;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Match;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.dialect.SingleStatementDialect;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.dialect.Step.Effect;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.spec.Policy;
import org.incrementaljdbc.plan.spec.Strategy;
import org.incrementaljdbc.plan.spec.Target;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlType;
import org.incrementaljdbc.query.SqlWriter;

/** Writes the difference between recomputed rows and a part of the table. Equal rows are not written. */
public final class TableWriter {
    private final ProgramBuilder program;
    private final Dialect dialect;
    private final Target target;
    private final Policy policy;
    private final List<Column> tableColumns;
    private final ColumnMapping mapping;

    private final boolean comparesInPlace;

    public TableWriter(ProgramBuilder program, Target target, List<Column> tableColumns) {
        this(program, target, target.policy(), tableColumns, false);
    }

    private TableWriter(
            ProgramBuilder program, Target target, Policy policy, List<Column> tableColumns, boolean comparesInPlace) {
        this.comparesInPlace = comparesInPlace;
        this.program = program;
        this.target = target;
        this.policy = policy;
        this.tableColumns = tableColumns;
        dialect = target.dialect();
        mapping = new ColumnMapping(target, tableColumns);
    }

    /** A writer that makes a part equal its rows in every column, whatever the strategy. */
    public TableWriter exact() {
        return new TableWriter(
                program,
                target,
                policy.exact(target.query().columns().size()),
                policy.versioning() == null ? mapping.columns() : tableColumns,
                false);
    }

    /** A writer that compares whole rows, for a table whose old rows may repeat the key. */
    public TableWriter keyless() {
        return new TableWriter(program, target, policy.keyless(), mapping.columns(), false);
    }

    /** A writer that reads the fresh rows twice, where the engine does that quicker than it stages them. */
    public TableWriter comparingInPlace() {
        return new TableWriter(program, target, policy, tableColumns, true);
    }

    /** Writes a query's rows, running it once. */
    public void write(String query, Part part) {
        write(ready(query, part), part, List.of());
    }

    /** Writes the rows of a query that is cheap to run several times. */
    public void writeCheap(String query, Part part) {
        boolean asItIs = policy.keyIsProven() && policy.latestBy() == null && !mapping.needsCasts();
        write(asItIs ? SqlWriter.nested(query) : ready(query, part), part, List.of());
    }

    /** Writes the gained rows, and deletes the lost ones whose key is not among those. */
    public void write(Delta delta) {
        write(delta, false);
    }

    /** The same for changes in which no row leaves and comes back as it was, so that none need be compared with the table's. */
    public void writeNetted(Delta delta) {
        write(delta, storesAsGiven());
    }

    private void write(Delta delta, boolean isNetted) {
        write(SqlWriter.nested(delta.gained()), Part.lostBy(delta, target.columns(target.key())), List.of(), isNetted);
    }

    /** Whether the table has all the query's values just as it gives them. */
    public boolean storesAsGiven() {
        return mapping.positions().size() == target.query().columns().size() && !mapping.needsCasts();
    }

    /** Writes a work table of changes where there is no key. Lost rows are looked up by some of their columns. */
    public void writeWholeRows(Delta changes, List<Column> indexed) {
        WholeRowDifference wholeRows = wholeRows(Part.lostBy(changes, indexed));
        write(wholeRows, wholeRows.net(changes));
    }

    private WholeRowDifference wholeRows(Part part) {
        return new WholeRowDifference(
                program,
                target.table(),
                mapping.columns(),
                mapping.columns(target.steady(mapping.positions())),
                part.conditions());
    }

    private void write(WholeRowDifference wholeRows, Delta difference) {
        checks().test(SqlWriter.nested(difference.gained()), mapping.columns());
        wholeRows.apply(difference, policy.appends(), true, overwritable());
    }

    /** A query's rows for writing to a part. They are staged unless that reads them just once. */
    public String ready(String query, Part part) {
        return filtersUnchanged(part) && policy.keyIsProven() && !mapping.needsCasts()
                ? SqlWriter.nested(new LatestVersions(target).of(query))
                : stage(query);
    }

    private boolean filtersUnchanged(Part part) {
        return policy.key() != null
                && !policy.appends()
                && policy.predicates().isEmpty()
                && (part.mostlyUnchanged() || dialect.stagesForLessThanAScan())
                && (comparesInPlace || new UnchangedRowFilter(program).joinsOnce(key().columns()));
    }

    /** Stages a query's rows, one for each key. */
    public String stage(String query) {
        List<Integer> key = policy.versioning() == null ? requireNonNullElse(policy.key(), List.of()) : policy.sets();
        return program.filled("recompute", "fresh", new LatestVersions(target).of(query), target.columns(key));
    }

    /**
     * Writes rows that are staged, or cheap to read several times.
     *
     * @param onlyIf further conditions for a row of the table to be updated
     */
    public void write(String rows, Part part, List<String> onlyIf) {
        write(rows, part, onlyIf, false);
    }

    private void write(String rows, Part part, List<String> onlyIf, boolean isNetted) {
        String fresh = checks().fixed(mapping.converted(program, rows));
        if (policy.versioning() != null) {
            new VersionWriter(program, target, mapping).write(fresh, part);
            return;
        } else if (policy.key() == null) {
            WholeRowDifference wholeRows = wholeRows(part);
            write(wholeRows, wholeRows.difference(fresh, policy.appends()));
            return;
        }
        Match key = key();
        if (!policy.keyIsProven()) {
            duplicates()
                    .refuseAmong(
                            policy.appends()
                                    ? SqlWriter.nested(
                                            key.missing(dialect.list(key.columns()), fresh, table(), List.of()))
                                    : fresh);
        }
        List<String> deletes = policy.appends() ? List.of() : part.lackedBy(key, fresh);
        if (part.mostlyUnchanged() && !filtersUnchanged(part)) {
            deletes = lockingFew(deletes);
        }
        List<Integer> updated = policy.appends()
                ? List.of()
                : policy.updatable().stream()
                        .filter(mapping.positions()::contains)
                        .filter(this::mayDifferUnderSameKey)
                        .toList();
        List<Column> compared = mapping.columns(target.steady(updated));
        String same = compared.isEmpty() ? "1 = 1" : dialect.identical(compared, Merge.OLD, Merge.NEW);
        String upserts = fresh;
        if (!policy.predicates().isEmpty()) {
            // The predicates only settle the rows that they find unchanged, so no row is ever duplicated for missing
            // them.
            List<String> settled =
                    Stream.concat(policy.predicates().stream(), Stream.of(same)).toList();
            upserts = program.filled(
                    "pass over rows found within incremental_predicates",
                    "rest",
                    key.missing("_new.*", fresh, table(), settled),
                    key.columns());
        }
        String differs =
                Stream.concat(Stream.of("NOT (" + same + ")"), onlyIf.stream()).collect(joining(" AND "));
        boolean setsAll = mapping.positions().stream().allMatch(i -> updated.contains(i) || !mayDifferUnderSameKey(i));
        Merge merge = new Merge(
                target.table(),
                mapping.columns(),
                key,
                upserts,
                deletes,
                compared.isEmpty() ? List.of() : mapping.columns(updated),
                differs,
                setsAll && mapping.fillsEveryColumn() && !policy.isReferenced(),
                setsAll && isNetted);
        checks().test(merge);
        if (dialect instanceof SingleStatementDialect single) {
            new SingleStatementWrite(program, single, overwritable()).ofKeys(merge);
        } else if (!merge.allDiffer() && filtersUnchanged(part)) {
            new UnchangedRowFilter(program).merge(merge, part);
        } else {
            program.add(dialect.merge(merge));
        }
    }

    /** The partition's columns, if the query fills all of the table's and no update can move a row between partitions. */
    private List<Column> overwritable() {
        boolean overwrites = policy.strategy() == Strategy.INSERT_OVERWRITE
                && mapping.fillsEveryColumn()
                && (policy.key() == null || policy.key().containsAll(policy.sets()));
        return overwrites ? mapping.columns(policy.sets()) : List.of();
    }

    /** Adds every row, with no look at the table. */
    public void append(String query) {
        String rows = checks().fixed(
                        mapping.needsCasts() ? mapping.converted(program, stage(query)) : SqlWriter.nested(query));
        checks().test(rows, mapping.columns());
        String select = "SELECT " + dialect.list(mapping.columns()) + " FROM " + rows + " AS _new";
        program.add(
                new Step("insert new rows", dialect.insert(target.table(), mapping.columns(), select), Effect.INSERTS));
    }

    /** Deletes the rows whose keys the query lacks. */
    public void deleteAbsent(String query) {
        for (String absent : lockingFew(List.of(key().notIn(Merge.OLD, SqlWriter.nested(query))))) {
            program.add(new Step("delete rows that are gone", dialect.delete(target.table(), absent), Effect.DELETES));
        }
    }

    /** Conditions for the same rows. Where a DELETE would lock every row that it reads, their keys are staged first. */
    private List<String> lockingFew(List<String> conditions) {
        if (conditions.isEmpty() || key().columns().isEmpty() || !dialect.deletesLockWhatTheyRead()) {
            return conditions;
        }
        String keys = conditions.stream()
                .map(condition ->
                        "SELECT " + dialect.list(key().columns()) + " FROM " + table() + " AS _old\nWHERE " + condition)
                .collect(joining("\nUNION ALL\n"));
        return key().in(Merge.OLD, program.filled("find the keys that are gone", "gone", keys, key().columns()));
    }

    private RowChecks checks() {
        return new RowChecks(program, target);
    }

    public DuplicateKeys duplicates() {
        return new DuplicateKeys(program, target.table(), key());
    }

    /** Whether rows are best compared with the table straight from the source. */
    public boolean filtersInPlace() {
        return filtersUnchanged(Part.EVERYTHING) && !mapping.needsCasts() && comparesInPlace;
    }

    /** Equal keys can still be spelled differently, like 1.0 and 1.00. */
    private boolean mayDifferUnderSameKey(int position) {
        SqlType type = mapping.column(position).type();
        return !requireNonNull(policy.key()).contains(position)
                || !(type.isTime() || type.kind() == SqlType.Kind.INTEGER || type.kind() == SqlType.Kind.SORTABLE);
    }

    public Match key() {
        return new Match(dialect, mapping.columns(requireNonNull(policy.key())));
    }

    private String table() {
        return dialect.quote(target.table());
    }
}
