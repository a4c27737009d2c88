package org.incrementaljdbc.cli.dbt;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.incrementaljdbc.cli.database.Database;
import org.incrementaljdbc.cli.dbt.Outcome.Action;
import org.incrementaljdbc.cli.output.Exit;
import org.incrementaljdbc.cli.output.Failure;
import org.incrementaljdbc.cli.output.Screen;
import org.incrementaljdbc.cli.output.Sheet;
import org.jspecify.annotations.Nullable;

/** Applies a project's models and snapshots in dependency order. One that fails is reported, and those that need it are skipped. */
public final class Deployment {
    /** Whether nothing is written, and whether a takeover may change rows that dbt has loaded. */
    public record Mode(boolean dryRun, boolean overwrites) {}

    private final Database database;
    private final Manifest manifest;
    private final Screen screen;
    private final Mode mode;
    private final Map<Node, Outcome> outcomes = new LinkedHashMap<>();

    public Deployment(Database database, Manifest manifest, Screen screen, Mode mode) {
        this.database = database;
        this.manifest = manifest;
        this.screen = screen;
        this.mode = mode;
    }

    public Exit run(List<String> selectors) throws Failure {
        List<Node> models =
                manifest.selected(selectors).stream().filter(Node::isBuilt).toList();
        Manifest.requireCompiled(models);
        requireDatabase(models);
        for (Node model : models) {
            TableDefinition.obstacle(model)
                    .map(why -> List.of("left to dbt: " + why))
                    .orElseGet(new Extras(model, manifest)::omissions)
                    .forEach(note -> screen.message(model.name() + ": " + note));
        }
        try {
            runProjectHooks("on-run-start");
            for (Node model : models) {
                screen.among(outcomes.size(), models.size(), model.name());
                outcomes.put(model, attempt(model));
            }
            runProjectHooks("on-run-end");
        } finally {
            screen.show(Sheet.of(outcomes.entrySet().stream()
                    .map(done -> row(done.getKey(), done.getValue()))
                    .toList()));
        }
        return outcomes.values().stream().anyMatch(outcome -> outcome.isOneOf(Action.BROKEN)) ? Exit.FAILED : Exit.DONE;
    }

    private void requireDatabase(List<Node> models) throws Failure {
        Optional<String> compiledFor = models.stream()
                .flatMap(model -> model.fields().text("database").stream())
                .findFirst();
        if (manifest.isForPostgres() && compiledFor.isPresent()) {
            String current = database.report("the database", "SELECT current_database() AS name")
                    .rows()
                    .get(0)
                    .text("name");
            if (!current.equals(compiledFor.get())) {
                throw new Failure(
                        Exit.MISUSED,
                        "the manifest is for the database %s, and this is %s. Connect to that one, or run dbt compile --full-refresh with this one as its target"
                                .formatted(compiledFor.get(), current));
            }
        }
    }

    private void runProjectHooks(String kind) throws Failure {
        for (Node hook : manifest.nodes()) {
            if (!mode.dryRun()
                    && hook.isA("operation")
                    && hook.fields().texts("tags").contains(kind)
                    && !hook.sql().isBlank()) {
                database.execute(hook.name(), hook.sql());
            }
        }
    }

    private Outcome attempt(Node model) throws Failure {
        Optional<String> obstacle = TableDefinition.obstacle(model);
        Optional<Node> broken = ancestor(model, Action.BROKEN);
        if (obstacle.isPresent()) {
            return Outcome.of(Action.LEFT_TO_DBT, obstacle.get());
        } else if (broken.isPresent()) {
            return Outcome.of(Action.SKIPPED, "it needs " + broken.get().name());
        }
        Optional<String> existing = existingKind(model);
        try {
            return apply(model, existing);
        } catch (Failure e) {
            Optional<Node> unmade =
                    ancestor(model, Action.CREATED, Action.REBUILT).filter(any -> mode.dryRun());
            if (e.exit() != Exit.FAILED) {
                throw e;
            } else if (unmade.isPresent()) {
                return Outcome.of(
                        existing.isPresent() ? Action.REBUILT : Action.CREATED,
                        "it cannot be checked until " + unmade.get().name() + " is made");
            }
            screen.error(new Failure(Exit.FAILED, model.name() + ": " + e.getMessage()));
            return Outcome.of(Action.BROKEN, e.getMessage());
        }
    }

    private Outcome apply(Node model, Optional<String> existing) throws Failure {
        boolean isView = model.materialization().equals("view");
        if (existing.filter(kind -> kind.equals("VIEW") != isView).isPresent()) {
            return Outcome.of(
                    Action.LEFT_TO_DBT,
                    "it is now a " + (isView ? "table" : "view") + ". Drop that, or let dbt replace it");
        }
        Extras extras = new Extras(model, manifest);
        String schema = model.relation().replaceFirst("\\.(\"([^\"]|\"\")*\"|\\w+)$", "");
        if (!mode.dryRun()) {
            if (existing.isEmpty()
                    && find("schemata", "schema_name", "schema_name", model).isEmpty()) {
                database.execute(
                        model.name(),
                        "CREATE SCHEMA "
                                + (manifest.isForPostgres()
                                        ? schema.replaceFirst("^(\"([^\"]|\"\")*\"|\\w+)\\.", "")
                                        : schema));
            }
            extras.before(database);
        } else if (existing.isEmpty() && !isView) {
            database.columns(model.name(), "(\n" + model.sql() + ")");
            return Outcome.of(Action.CREATED, "");
        }
        Outcome outcome = isView
                ? new ViewDeployment(database, model, manifest.isForPostgres(), mode.dryRun()).run(existing.isPresent())
                : new TableDeployment(database, model, ColumnTests.of(model, manifest, database.rules()), mode).run();
        if (outcome.isOneOf(Action.LEFT_TO_DBT)) {
            screen.message(model.name() + ": left to dbt: " + outcome.reason());
        } else if (!mode.dryRun()) {
            extras.after(database, outcome.isOneOf(Action.CREATED));
        }
        return outcome;
    }

    private Optional<String> existingKind(Node model) throws Failure {
        return find(
                "tables",
                "table_type",
                "table_name = "
                        + database.rules().literal(model.fields().text("alias").orElse("")) + " AND table_schema",
                model);
    }

    /** A value from information_schema. The condition lacks only the model's schema. */
    private Optional<String> find(String view, String column, String condition, Node model) throws Failure {
        String schema = database.rules().literal(model.fields().text("schema").orElse(""));
        return database
                .report(
                        model.name(),
                        "SELECT %s AS found FROM information_schema.%s WHERE %s = %s"
                                .formatted(column, view, condition, schema))
                .rows()
                .stream()
                .map(row -> row.text("found"))
                .findFirst();
    }

    private Optional<Node> ancestor(Node model, Action... actions) {
        Set<String> ancestors = manifest.withAncestors(model.id());
        return outcomes.entrySet().stream()
                .filter(done -> ancestors.contains(done.getKey().id())
                        && done.getValue().isOneOf(actions))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private static Map<String, @Nullable Object> row(Node model, Outcome outcome) {
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        row.put("model", model.name());
        row.put("materialized", model.materialization());
        row.put("action", outcome.action().toString());
        row.put("rows_written", BigDecimal.valueOf(outcome.rows()));
        row.put("reason", outcome.reason());
        return row;
    }
}
