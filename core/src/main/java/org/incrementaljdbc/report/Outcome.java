package org.incrementaljdbc.report;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a statement of ours gives back.
 *
 * @param count the rows written
 * @param isQuery whether {@code execute} returns the report rather than the count
 */
public record Outcome(Report report, long count, boolean isQuery, List<String> warnings) {
    public Outcome warning(List<String> more) {
        return new Outcome(
                report,
                count,
                isQuery,
                Stream.concat(warnings.stream(), more.stream()).toList());
    }
}
