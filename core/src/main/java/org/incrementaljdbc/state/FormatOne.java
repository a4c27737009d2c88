package org.incrementaljdbc.state;

import java.util.Map;
import org.incrementaljdbc.error.Refusal;
import org.incrementaljdbc.syntax.Deletes;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Model;
import org.incrementaljdbc.syntax.Option;

/** Upgrades a state of format 1, which had no stored defaults, so that its table goes on as it did. */
final class FormatOne {
    private FormatOne() {}

    static State upgrade(State state, LexicalRules rules) {
        return state.withDefaults(
                keptByDefault(state, rules)
                        ? Map.of(Option.TRACKING, "compare", Option.DELETES, "keep")
                        : Map.of(Option.TRACKING, "compare"));
    }

    private static boolean keptByDefault(State state, LexicalRules rules) {
        try {
            return Deletes.isOpenUnderWatermark(
                    Model.of(state.definition(rules)).definition());
        } catch (Refusal unreadable) {
            // DROP must still work. Whatever needs the definition reports the fault.
            return true;
        }
    }
}
