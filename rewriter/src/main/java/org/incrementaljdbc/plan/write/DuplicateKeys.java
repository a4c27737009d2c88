package org.incrementaljdbc.plan.write;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.dialect.Match;
import org.incrementaljdbc.dialect.Merge;
import org.incrementaljdbc.dialect.Step;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.syntax.TableName;

/** Looks for a key that repeats, where nothing proves that it cannot. */
public record DuplicateKeys(ProgramBuilder program, TableName table, Match key) {
    /** Refuses rows that share a key. */
    public void refuseAmong(String rows) {
        if (!key.columns().isEmpty()) {
            program.add(
                    new Step("check that no key repeats", among(rows) + " LIMIT 1", Step.Effect.FINDS_REPEATED_KEY));
        }
    }

    /** A query for the keys that some rows share. */
    public String among(String rows) {
        return "SELECT %1$s FROM %2$s AS _new GROUP BY %1$s HAVING count(*) > 1"
                .formatted(program.dialect().list(key.columns()), rows);
    }

    /** Refuses a recomputed row whose key a row outside its part has. */
    public void refuseOutside(String fresh, Part part) {
        String sql = "SELECT * FROM (" + outside(fresh, part, key.columns()) + ") AS _shared LIMIT 1";
        program.add(new Step("check that no other row has the key", sql, Step.Effect.FINDS_REPEATED_KEY));
    }

    /** A query for some columns of the rows outside a part that have the key of a recomputed row. */
    public String outside(String fresh, Part part, List<Column> selected) {
        Dialect dialect = program.dialect();
        return key.in(Merge.OLD, fresh).stream()
                .map(matched -> "SELECT %s FROM %s AS _old\nWHERE %s AND %s"
                        .formatted(dialect.list(selected), dialect.quote(table), matched, part.outside(dialect)))
                .collect(joining("\nUNION ALL\n"));
    }
}
