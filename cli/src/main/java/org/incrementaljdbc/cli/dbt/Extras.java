package org.incrementaljdbc.cli.dbt;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.incrementaljdbc.cli.database.Database;
import org.incrementaljdbc.cli.database.Names;
import org.incrementaljdbc.cli.output.Failure;
import org.incrementaljdbc.syntax.LexicalRules;

/** What a model has besides its query: hooks, indexes and grants. */
record Extras(Node model, Manifest manifest) {
    private static final Pattern TAG = Pattern.compile("\\{\\{-?\\s*(.*?)\\s*-?}}", Pattern.DOTALL);
    private static final Pattern REFERENCE =
            Pattern.compile("(ref|source)\\(\\s*(?:['\"](\\w+)['\"]\\s*,\\s*)?['\"](\\w+)['\"]\\s*\\)");

    /** dbt makes a table anew in each run, so a hook that adds to it need not expect to have run before. */
    private static final Pattern ADDS_TO_TABLE =
            Pattern.compile("(?is)\\s*(create\\s+(unique\\s+)?(index|policy|trigger)|alter\\s+table\\s.*\\sadd)\\s.*");

    private static final String HAS_INDEX = """
            SELECT 1 FROM pg_catalog.pg_index WHERE indrelid = %s::regclass AND indisunique >= %s AND %s = (
              SELECT string_agg(lower(replace(pg_get_indexdef(indexrelid, place, true), '"', '')), ',' ORDER BY place)
              FROM generate_series(1, indnkeyatts) AS place)""";

    /** A sentence for each setting that is not carried over. */
    List<String> omissions() {
        Fields config = model.config();
        List<String> omitted = new ArrayList<>();
        Stream.of("pre-hook", "post-hook")
                .flatMap(kind -> templates(kind).stream())
                .filter(hook -> expanded(hook).isEmpty())
                .forEach(hook -> omitted.add("the hook " + hook.strip() + " is not run, since only dbt can expand it"));
        Map.of(
                        "persist_docs",
                        !config.object("persist_docs").names().isEmpty(),
                        "contract",
                        config.object("contract").is("enforced", "true"),
                        "sql_header",
                        config.text("sql_header").isPresent(),
                        "unlogged",
                        config.is("unlogged", "true"),
                        "incremental_predicates",
                        !config.texts("incremental_predicates").isEmpty(),
                        "indexes",
                        !manifest.isForPostgres() && !config.objects("indexes").isEmpty())
                .entrySet()
                .stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .sorted()
                .forEach(setting -> omitted.add(setting + " is not carried over"));
        return omitted;
    }

    void before(Database database) throws Failure {
        runHooks("pre-hook", true, database);
    }

    /** @param isNew whether the table or view has just been made */
    void after(Database database, boolean isNew) throws Failure {
        for (Fields index : manifest.isForPostgres() && !model.materialization().equals("view")
                ? model.config().objects("indexes")
                : List.<Fields>of()) {
            index(index, database);
        }
        Fields grants = model.config().object("grants");
        Names names = new Names(database.rules());
        for (String privilege : grants.names()) {
            for (String role : grants.texts(privilege)) {
                database.execute(
                        model.name(),
                        "GRANT %s ON %s TO %s"
                                .formatted(
                                        privilege.replace("+", ""),
                                        model.relation(),
                                        role.equalsIgnoreCase("public") ? "PUBLIC" : names.quote(role)));
            }
        }
        runHooks("post-hook", isNew || !model.materialization().equals("table"), database);
    }

    private void index(Fields index, Database database) throws Failure {
        LexicalRules rules = database.rules();
        String columns = String.join(",", index.texts("columns"));
        boolean unique = index.is("unique", "true");
        String sought = rules.literal(columns.toLowerCase(Locale.ROOT).replace("\"", ""));
        if (database.report(model.name(), HAS_INDEX.formatted(rules.literal(model.relation()), unique, sought))
                .values()
                .isEmpty()) {
            database.execute(
                    model.name(),
                    "CREATE %sINDEX ON %s%s (%s)"
                            .formatted(
                                    unique ? "UNIQUE " : "",
                                    model.relation(),
                                    index.text("type").map(" USING "::concat).orElse(""),
                                    columns));
        }
    }

    private void runHooks(String kind, boolean mayAdd, Database database) throws Failure {
        for (String sql : templates(kind).stream()
                .flatMap(hook -> expanded(hook).stream())
                .toList()) {
            if (!sql.isBlank() && (mayAdd || !ADDS_TO_TABLE.matcher(sql).matches())) {
                database.execute(model.name(), sql);
            }
        }
    }

    private List<String> templates(String kind) {
        return model.config().objects(kind).stream()
                .flatMap(hook -> hook.text("sql").stream())
                .toList();
    }

    /** dbt leaves hooks as templates. Those that only name relations can be filled in here. */
    private Optional<String> expanded(String hook) {
        String sql = TAG.matcher(hook)
                .replaceAll(
                        tag -> Matcher.quoteReplacement(meaning(tag.group(1)).orElse(tag.group())));
        return Optional.of(sql).filter(any -> !TAG.matcher(sql).find() && !sql.contains("{%"));
    }

    private Optional<String> meaning(String expression) {
        Matcher reference = REFERENCE.matcher(expression);
        if (reference.matches()) {
            return manifest.nodes().stream()
                    .filter(node -> node.name().equals(reference.group(3))
                            && (reference.group(1).equals("source")
                                    ? node.fields().is("source_name", String.valueOf(reference.group(2)))
                                    : !node.isA("source")))
                    .map(Node::relation)
                    .filter(relation -> !relation.isEmpty())
                    .findFirst();
        }
        return switch (expression) {
            case "this" -> Optional.of(model.relation());
            case "this.schema" -> model.fields().text("schema");
            case "this.name", "this.table", "this.identifier" -> model.fields().text("alias");
            default -> Optional.empty();
        };
    }
}
