package org.incrementaljdbc.run;

import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.incrementaljdbc.error.Refusal;

/** The remedies that a statement's failed tries have called for, and those that the present try could still use. */
public final class Remedies {
    private final Set<Remedy> taken = EnumSet.noneOf(Remedy.class);
    private final Set<Remedy> offered = EnumSet.noneOf(Remedy.class);

    public boolean has(Remedy remedy) {
        return taken.contains(remedy);
    }

    /** Notes that this try could use the remedy if it fails, and says whether it must already. */
    public boolean offer(Remedy remedy) {
        offered.add(remedy);
        return has(remedy);
    }

    /** Runs SQL of a definition that is being replaced. Empty if that is refused, or failed in an earlier try. */
    public <T> Optional<T> tryOldDefinition(Supplier<T> work) {
        if (has(Remedy.SKIP_OLD_DEFINITION)) {
            return Optional.empty();
        }
        offered.add(Remedy.SKIP_OLD_DEFINITION);
        Optional<T> answer;
        try {
            answer = Optional.of(work.get());
        } catch (Refusal noLongerFits) {
            answer = Optional.empty();
        }
        offered.remove(Remedy.SKIP_OLD_DEFINITION);
        return answer;
    }

    /** Returns whether it is new, and so worth another try. */
    boolean take(Remedy remedy) {
        return taken.add(remedy);
    }

    boolean takeIfOffered(Remedy remedy) {
        return offered.contains(remedy) && take(remedy);
    }

    void startTry() {
        offered.clear();
    }
}
