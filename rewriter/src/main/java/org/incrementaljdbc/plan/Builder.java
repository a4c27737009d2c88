package org.incrementaljdbc.plan;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.incrementaljdbc.dialect.Dialect;
import org.incrementaljdbc.plan.design.Blueprint;
import org.incrementaljdbc.plan.design.Policy;
import org.incrementaljdbc.plan.design.Route;
import org.incrementaljdbc.plan.design.Source;
import org.incrementaljdbc.plan.design.Strategy;
import org.incrementaljdbc.plan.design.Tracker;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.query.SqlWriter;
import org.incrementaljdbc.syntax.TableName;

/** The steps that make a table and its helpers, or compute them again from nothing. */
public final class Builder {
    private final Plan plan;
    private final Blueprint blueprint;
    private final Dialect dialect;
    private final Layout layout;
    private final Map<TableName, Window> windows;

    public Builder(Plan plan, Blueprint blueprint, Map<TableName, Window> windows) {
        this.plan = plan;
        this.blueprint = blueprint;
        this.windows = windows;
        dialect = blueprint.dialect();
        layout = new Layout(plan, blueprint);
    }

    public void createHelpers(boolean withData) {
        layout.helpers(windows).forEach(helper -> create(helper, withData ? helper.query() : empty(helper.query())));
    }

    void create(Layout.Helper helper, String rows) {
        plan.add(dialect.createTable(
                helper.source() == null
                        ? "add up each group"
                        : "mirror " + helper.source().name(),
                helper.name(),
                rows));
        plan.add(helper.indexes());
        plan.add(dialect.analyze(helper.name()));
    }

    /** Call it before the sources are read. */
    public void emptyLogs() {
        blueprint
                .route()
                .sources()
                .forEach(source -> plan.add(
                        windows.getOrDefault(source.name(), Window.EVERYTHING).clearing()));
    }

    public void reloadHelpers() {
        for (Layout.Helper helper : layout.helpers(windows)) {
            plan.add(dialect.clear(helper.name()));
            plan.add("fill it again", dialect.insert(helper.name(), helper.query()));
            plan.add(dialect.analyze(helper.name()));
        }
    }

    /** Returns its number of rows, where the engine says. */
    public OptionalLong createTable(boolean withData) {
        List<Column> columns = blueprint.query().columns();
        OptionalLong rows = plan.fill(dialect.createTable(
                "build the table",
                blueprint.table(),
                withData
                        ? new Latest(blueprint).of(allRows())
                        : empty(Recompute.live(blueprint).whole()),
                columns));
        index(columns, withData && !blueprint.policy().keyIsProven());
        plan.add(dialect.analyze(blueprint.table()));
        return rows;
    }

    /** Indexes the table, first checking its key unless its rows are known to fit that. */
    public void index(List<Column> tableColumns, boolean checkKey) {
        if (checkKey && blueprint.policy().key() != null) {
            writer(tableColumns).repeats().refuseAmong(dialect.quote(blueprint.table()));
        }
        plan.add(layout.tableIndexes());
    }

    /** Makes the table equal its query in every column, by writing the difference. Readers never see it empty. */
    public void overwrite(List<Column> tableColumns) {
        writer(tableColumns).exact().write(allRows(), Part.EVERYTHING);
    }

    /** The same where the old rows may repeat the key, so that whole rows are compared. Then indexes the table. */
    public void overwriteUnderNewKey(List<Column> tableColumns) {
        Policy keyless = new Policy(Strategy.FULL, null, false, List.of(), null, List.of(), List.of());
        new Writer(plan, blueprint, keyless, tableColumns).write(dialect.quote(stageAll()), Part.EVERYTHING, List.of());
        index(tableColumns, false);
    }

    /** Stages an empty table that has the query's columns. */
    public TableName stageModel() {
        return plan.stage(
                "take the new columns' types",
                "model",
                empty(Recompute.live(blueprint).whole()),
                List.of());
    }

    /** Stages every row, so that the table need not be locked while they are computed. */
    public TableName stageAll() {
        Writer writer = writer(blueprint.query().columns());
        TableName rows = plan.stage("recompute", "fresh", new Latest(blueprint).of(allRows()), List.of());
        if (blueprint.policy().key() != null && !blueprint.policy().keyIsProven()) {
            writer.repeats().refuseAmong(dialect.quote(rows));
        }
        return rows;
    }

    private Writer writer(List<Column> tableColumns) {
        return new Writer(plan, blueprint, blueprint.policy(), tableColumns);
    }

    /**
     * Brings a table that someone else built up to date. Rows that the sources no longer have go only if deletes apply.
     *
     * @return whether any such rows stay
     */
    public boolean takeOver(List<Column> tableColumns) {
        Route route = blueprint.route();
        Policy policy = blueprint.policy();
        Writer writer = writer(tableColumns);
        String fresh = writer.stage(allRows());
        Part part = Part.EVERYTHING;
        if (route.sources().stream().anyMatch(Source::keepsDeleted)) {
            List<Column> sets = blueprint.columns(policy.sets());
            part = !sets.isEmpty()
                    ? Part.values(dialect, sets, SqlWriter.nested(Part.valuesIn(dialect, sets, fresh)))
                    : policy.key() == null ? part : Part.NOTHING;
        }
        writer.write(fresh, part, List.of());
        return plan.hasRows("(SELECT count(*) AS _all FROM %s HAVING count(*) > (SELECT count(*) FROM %s))"
                .formatted(dialect.quote(blueprint.table()), fresh));
    }

    /** From the helpers where there are any, so that table and helpers agree even if the sources change meanwhile. */
    String allRows() {
        Route route = blueprint.route();
        if (route instanceof Route.Summing summing) {
            Totals totals = new Totals(plan, blueprint, summing.sums());
            return totals.rows(dialect.quote(totals.table()));
        }
        if (route instanceof Route.Appending appending
                && appending.source().tracker() instanceof Tracker.Watermark watermark) {
            Source source = appending.source();
            String bound =
                    windows.getOrDefault(source.name(), Window.EVERYTHING).nextBound();
            if (bound != null) {
                String older = source.rows(
                        dialect,
                        "_source",
                        List.of(watermark.stamp() + " < " + Window.literal(bound, watermark.type(), dialect)));
                String both = older + "\nUNION ALL SELECT * FROM "
                        + dialect.quote(plan.helpers().mirror(source));
                return Recompute.live(blueprint)
                        .reading(Map.of(source.name(), new Mirror(plan, source).standIn(both)))
                        .whole();
            }
        }
        if (route instanceof Route.Periods periods) {
            return Recompute.live(blueprint)
                    .filtered(List.of(periods.eventTime()), new Batches(blueprint, periods).since(null));
        }
        return layout.overMirrors().whole();
    }

    static String empty(String query) {
        return "SELECT * FROM (" + query + ") AS _none LIMIT 0";
    }
}
