package org.incrementaljdbc.refresh;

import java.util.List;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.plan.Layout;
import org.incrementaljdbc.plan.design.Blueprint;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.Name;

/** Digests of what a blueprint expects to find, by which a refresh notices that the catalog has changed under it. */
public record Fingerprints(Run run, Blueprint blueprint) {
    public String logic() {
        return Helpers.digest(withoutDatabase(blueprint.logic()));
    }

    public String helpers() {
        return Helpers.digest(withoutDatabase(inOwnSchema(new Layout(run.plan(), blueprint).shape())));
    }

    public String indexes() {
        return Helpers.digest(withoutDatabase(new Layout(run.plan(), blueprint).indexShape())
                + blueprint.policy().key());
    }

    /** Empty where the engine does not show when a table's storage is replaced. */
    public String storage() {
        return run.tables().storage(run.table());
    }

    State.Built built(long rows) {
        return new State.Built(logic(), helpers(), indexes(), storage(), rows, false);
    }

    /** A helper that moves to another schema keeps its shape. */
    private String inOwnSchema(String text) {
        return text.replace(
                run.dialect().quote(run.helpers().helperSchema()),
                run.dialect().quote(run.table().parent()));
    }

    /** A database may be attached under another name tomorrow. */
    private String withoutDatabase(String text) {
        List<Name> parts = run.table().parts();
        return parts.size() < 3 ? text : text.replace(run.dialect().quote(parts.get(0)), "");
    }
}
