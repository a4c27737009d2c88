package org.incrementaljdbc.plan.input;

import org.incrementaljdbc.plan.ReadRange;
import org.incrementaljdbc.plan.program.Guard;
import org.incrementaljdbc.plan.program.ProgramBuilder;
import org.incrementaljdbc.plan.spec.Source;

/**
 * Rules out deletes by counting, which is far cheaper than matching keys. If no insert was missed, a copy has every row of its
 * original. If it has no more rows than the original, it has no others.
 */
public record DeleteCheck(ProgramBuilder program, Source source, ReadRange range) {
    /**
     * Adds a search for deleted rows, to run unless the counts show that there are none.
     *
     * @param expected an expression for how many rows the original would have with no deletes
     */
    public void unlessNone(String original, String expected, Runnable search) {
        if (range.oneSnapshot()) {
            String counts = "SELECT (SELECT count(*) FROM %s AS _counted), %s".formatted(original, expected);
            program.ifAny(new Guard.Deletes(source.name(), counts), search);
        } else {
            search.run();
        }
    }
}
