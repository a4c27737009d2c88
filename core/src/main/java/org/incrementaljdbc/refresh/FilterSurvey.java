package org.incrementaljdbc.refresh;

import java.util.List;
import org.incrementaljdbc.plan.rule.FilteredLookup;
import org.incrementaljdbc.plan.table.TablePlan;
import org.incrementaljdbc.run.Remedy;
import org.incrementaljdbc.run.Run;

/** Samples the sources before a build, to see which filters are worth a {@link FilteredLookup} stage. */
record FilterSurvey(Run run) {
    private static final double LARGEST_SHARE = 0.1;

    /** The plan for the rows that the sources have now. */
    TablePlan of(TablePlan plan) {
        List<String> ids = FilteredLookup.candidates(plan.specification()).stream()
                .filter(this::isSelective)
                .map(FilteredLookup.Candidate::id)
                .toList();
        return ids.equals(plan.definition().selectiveFilters())
                ? plan
                : run.planner(run.engine().catalog()).withSelectiveFilters(plan, ids);
    }

    /** A filter may fail on a row that the SELECT never reaches, and the next try then goes without. */
    private boolean isSelective(FilteredLookup.Candidate filter) {
        return !run.remedies().offer(Remedy.DROP_STAGES)
                && run.tables().sampleShare(filter.source(), filter.condition()).orElse(1) <= LARGEST_SHARE;
    }
}
