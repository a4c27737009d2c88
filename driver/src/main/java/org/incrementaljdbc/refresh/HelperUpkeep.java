package org.incrementaljdbc.refresh;

import java.util.List;
import java.util.Map;
import org.incrementaljdbc.plan.Layout;
import org.incrementaljdbc.plan.design.Blueprint;
import org.incrementaljdbc.query.Rel;
import org.incrementaljdbc.run.Run;
import org.incrementaljdbc.state.State;
import org.incrementaljdbc.syntax.TableName;

/** Sees that the helper tables which a blueprint needs have a place, lie there, and are closed to other roles. */
public record HelperUpkeep(Run run, Blueprint blueprint) {
    /** Call it before they are made. */
    void makeRoom() {
        if (run.writes()) {
            run.helperStore().makeRoom(names(wanted()));
        }
    }

    /** Call it after they are made. */
    void close() {
        run.act(
                "close the helper tables to other roles",
                () -> run.helperStore().close());
    }

    /** If a rebuildable helper is missing, the answer matches neither helpers nor storage, so both are computed again. */
    State.Built arranged(State.Built built) {
        List<Layout.Helper> wanted = run.writes() ? wanted() : List.of();
        if (wanted.isEmpty()) {
            return built;
        }
        List<TableName> missing = run.helperStore()
                .arrange(
                        names(wanted),
                        blueprint.root().scans().stream().map(Rel.Scan::name).toList());
        boolean lost = wanted.stream()
                .anyMatch(helper -> missing.contains(helper.name())
                        && (helper.source() == null || !helper.source().keepsDeleted()));
        return lost ? new State.Built(built.logic(), "", built.indexes(), "", built.rows(), built.inherited()) : built;
    }

    /** For a new definition, whose own helpers are yet to be made if their shape differs. */
    public State.Built arrangedIfSameShape(State.Built built) {
        return built.helpers().equals(new Fingerprints(run, blueprint).helpers()) ? arranged(built) : built;
    }

    private List<Layout.Helper> wanted() {
        return new Layout(run.plan(), blueprint).helpers(Map.of());
    }

    private static List<TableName> names(List<Layout.Helper> helpers) {
        return helpers.stream().map(Layout.Helper::name).toList();
    }
}
