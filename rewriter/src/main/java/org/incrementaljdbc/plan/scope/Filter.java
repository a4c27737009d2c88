package org.incrementaljdbc.plan.scope;

import java.util.List;
import java.util.function.UnaryOperator;
import org.incrementaljdbc.dialect.Match;

/** A condition on a list of values, which can also be asked of only some of them and then passes more. */
public interface Filter {
    /** The condition on expressions that stand for the values at some positions. */
    String on(List<Integer> positions, List<String> expressions);

    /** Whether a NULL in any position fails it. */
    boolean rejectsNulls();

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
