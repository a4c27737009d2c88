package org.incrementaljdbc.plan.input;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.plan.spec.TextColumns;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;

/**
 * A table's tracked sources, and where its stages read each. A source with no mirror is read live, so that the user's own indexes
 * serve the joins.
 *
 * @param stages the columns of each hidden stage
 * @param filtered the source of each stage that only filters one, and can be read in its place
 */
public record Inputs(
        List<Source> sources,
        Set<TableName> mirrored,
        Map<TableName, List<Column>> stages,
        Map<TableName, Rel.Scan> filtered) {
    public boolean isMirrored(Source source) {
        return mirrored.contains(source.name());
    }

    public List<Source> withMirrors() {
        return sources.stream().filter(this::isMirrored).toList();
    }

    public boolean tracks(TableName table) {
        return sources.stream().anyMatch(source -> source.name().equals(table));
    }

    /** Whether every change in every source is seen and applied. */
    public boolean areExact() {
        return sources.stream().allMatch(Source::isExact);
    }

    /** Writes queries that read each mirror in place of its source. */
    public SqlWriter writer(ProgramBuilder program) {
        Map<TableName, String> standIns = new HashMap<>();
        withMirrors().forEach(source -> standIns.put(source.name(), new Mirror(program, source).standIn()));
        Dialect dialect = program.dialect();
        stages.forEach((stage, columns) ->
                standIns.put(stage, TextColumns.among(dialect, columns).reading(columns, dialect.quote(stage))));
        return SqlWriter.plain(dialect.rules())
                .reading(scan -> standIns.getOrDefault(scan.name(), dialect.quote(scan.name())));
    }

    /** The same for queries over all rows. A planner knows more of a source than of its filtered rows, and may scan it in parallel. */
    public SqlWriter wholeWriter(ProgramBuilder program) {
        SqlWriter writer = writer(program);
        return writer.reading(scan -> writer.table().apply(filtered.getOrDefault(scan.name(), scan)));
    }
}
