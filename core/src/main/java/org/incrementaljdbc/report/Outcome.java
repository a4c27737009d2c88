package org.incrementaljdbc.report;

import java.util.List;

/**
 * What a statement of ours gives back.
 *
 * @param count the rows written
 * @param isQuery whether {@code execute} returns the report rather than the count
 */
public record Outcome(Report report, long count, boolean isQuery, List<String> warnings) {}
