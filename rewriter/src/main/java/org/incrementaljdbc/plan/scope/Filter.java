package org.incrementaljdbc.plan.scope;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.incrementaljdbc.dialect.Match;

/** A condition on a list of values, which can also be asked of only some of them and then passes more. */
public interface Filter {
    /** The condition on expressions that stand for the values at some positions. */
    String on(List<Integer> positions, List<String> expressions);

    /** Whether a NULL in any position fails it. */
    boolean rejectsNulls();

    /** A condition that follows for the time behind a position, and that an index can use. */
    default Optional<String> range(int position, Truncation truncation) {
        return Optional.empty();
    }

    /** Membership in a table of values, in one arm of the match. */
    static Filter in(Match match, Match.Arm arm, String values) {
        return new Filter() {
            @Override
            public String on(List<Integer> positions, List<String> expressions) {
                return match.in(arm, positions, expressions, values);
            }

            @Override
            public boolean rejectsNulls() {
                return arm == Match.Arm.NO_NULLS;
            }
        };
    }

    /** Like {@link #in}, with ranges. They make the engine expect too few rows, so use it only to stage rows. */
    static Filter inRanges(Match match, Match.Arm arm, String values) {
        return new Filter() {
            @Override
            public String on(List<Integer> positions, List<String> expressions) {
                return match.in(arm, positions, expressions, values);
            }

            @Override
            public boolean rejectsNulls() {
                return arm == Match.Arm.NO_NULLS;
            }

            @Override
            public Optional<String> range(int position, Truncation truncation) {
                String column = match.dialect().quote(AffectedValues.column(position));
                return rejectsNulls()
                        ? Optional.of(truncation.near(column, values, match.dialect()))
                        : Optional.empty();
            }
        };
    }

    /** A condition on one value. */
    static Filter of(UnaryOperator<String> condition, boolean rejectsNulls) {
        return new Filter() {
            @Override
            public String on(List<Integer> positions, List<String> expressions) {
                return condition.apply(expressions.get(0));
            }

            @Override
            public boolean rejectsNulls() {
                return rejectsNulls;
            }
        };
    }
}
