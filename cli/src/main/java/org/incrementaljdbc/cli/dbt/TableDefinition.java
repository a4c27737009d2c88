package org.incrementaljdbc.cli.dbt;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.incrementaljdbc.syntax.LexicalRules;

/**
 * The incremental table that stands for a model or a snapshot.
 *
 * @param checks the list after its name, or nothing
 */
record TableDefinition(String name, String checks, Map<String, String> options, String select) {
    private static final String KEY = "unique_key";
    private static final String DELETES = "deletes";

    /** Why a node stays dbt's, if its configuration alone says so. */
    static Optional<String> obstacle(Node node) {
        Fields config = node.config();
        String why = null;
        if (node.fields().is("language", "python")) {
            why = "it is written in Python";
        } else if (!node.materialization().matches("view|table|incremental|snapshot")) {
            why = "its materialization is " + node.materialization();
        } else if (node.isBatch()) {
            why =
                    "with full_refresh = false, dbt compiles only its incremental block. Compile it once without that setting";
        } else if (node.readsItself()) {
            why = "it reads its own table";
        } else if (config.is("hard_deletes", "new_record")
                || config.text("dbt_valid_to_current").isPresent()) {
            why = "a history table marks a delete by its end, and a current version by NULL";
        } else if (node.isA("snapshot") && !config.text("strategy").orElse("").matches("timestamp|check")) {
            why = "it has a snapshot strategy of its own";
        } else if (!config.text("incremental_strategy")
                .orElse("default")
                .matches("default|merge|append|delete\\+insert|insert_overwrite|microbatch")) {
            why = "it has an incremental strategy of its own";
        }
        return Optional.ofNullable(why);
    }

    static TableDefinition ofModel(Node model, ColumnTests tests) {
        Map<String, String> options = new LinkedHashMap<>();
        if (model.materialization().equals("incremental")) {
            addIncremental(model.config(), tests, options);
        } else {
            tests.uniqueColumn().ifPresent(column -> options.put(KEY, column));
        }
        return new TableDefinition(model.relation(), tests.checks(), options, model.sql());
    }

    private static void addIncremental(Fields config, ColumnTests tests, Map<String, String> options) {
        List<String> key = config.texts(KEY);
        String stated = config.text("incremental_strategy").orElse("default");
        boolean isUnique = tests.uniqueColumn().map(List::of).equals(Optional.of(key));
        String strategy = switch (stated) {
            case "default", "merge", "delete+insert" ->
                key.isEmpty() ? "append" : isUnique || stated.equals("merge") ? "merge" : "delete+insert";
            default -> stated;
        };
        options.put("strategy", "'" + strategy + "'");
        UnaryOperator<String> literal = LexicalRules.STANDARD::literal;
        BiConsumer<String, UnaryOperator<String>> copy = (option, spelling) -> {
            if (!config.texts(option).isEmpty()) {
                options.put(
                        option,
                        config.texts(option).stream()
                                .map(spelling)
                                .collect(joining(
                                        ", ",
                                        config.texts(option).size() > 1 ? "(" : "",
                                        config.texts(option).size() > 1 ? ")" : "")));
            }
        };
        copy.accept("on_schema_change", literal);
        if (strategy.equals("microbatch")) {
            Stream.of("event_time", "batch_size", "begin", "lookback").forEach(option -> copy.accept(option, literal));
            return;
        }
        options.put(DELETES, "'keep'");
        if (!strategy.equals("append")) {
            copy.accept(strategy.equals("insert_overwrite") ? "partition_by" : KEY, UnaryOperator.identity());
        }
        if (stated.equals("merge") && !key.isEmpty()) {
            Stream.of("merge_update_columns", "merge_exclude_columns")
                    .forEach(option -> copy.accept(option, UnaryOperator.identity()));
        }
    }

    /** {@code columns} are those of the snapshot's query, quoted. */
    static TableDefinition ofSnapshot(Node snapshot, ColumnTests tests, List<String> columns) {
        Fields config = snapshot.config();
        UnaryOperator<String> named = column ->
                config.object("snapshot_meta_column_names").text(column).orElse(column);
        String updatedAt = config.text("updated_at").orElse("localtimestamp");
        List<String> key = config.texts(KEY);
        Map<String, String> options = new LinkedHashMap<>();
        options.put("strategy", "'history'");
        options.put(KEY, "(" + String.join(", ", key) + ")");
        options.put("valid_from", named.apply("dbt_valid_from"));
        options.put("valid_to", named.apply("dbt_valid_to"));
        config.text("updated_at").ifPresent(any -> options.put("latest_by", named.apply("dbt_updated_at")));
        List<String> checked = config.is("strategy", "timestamp")
                ? List.of(named.apply("dbt_updated_at"))
                : config.is("check_cols", "all") ? columns : config.texts("check_cols");
        options.put("check_columns", "(" + String.join(", ", checked) + ")");
        options.put(
                DELETES,
                config.is("hard_deletes", "invalidate") || config.is("invalidate_hard_deletes", "true")
                        ? "'apply'"
                        : "'keep'");
        String id = Stream.concat(key.stream(), Stream.of(updatedAt))
                .map("coalesce(CAST(%s AS varchar), '')"::formatted)
                .collect(joining(" || '|' || ", "md5(", ")"));
        return new TableDefinition(
                snapshot.relation(),
                tests.checks(),
                options,
                "SELECT snapshotted.*, %s AS %s, %s AS %s FROM (\n%s) AS snapshotted"
                        .formatted(
                                id,
                                named.apply("dbt_scd_id"),
                                updatedAt,
                                named.apply("dbt_updated_at"),
                                snapshot.sql()));
    }

    /**
     * The form for a model whose sources cannot keep their deleted rows, as for want of a key. It merges the whole SELECT and
     * deletes nothing.
     */
    Optional<TableDefinition> asBatch() {
        return Optional.of(new TableDefinition(
                        name, checks, without(DELETES).options, "{{ config(materialized='incremental') }}\n" + select))
                .filter(any -> options.containsKey(KEY) && options.containsKey(DELETES));
    }

    TableDefinition withoutKey() {
        return without(KEY);
    }

    TableDefinition with(String option, String value) {
        Map<String, String> more = new LinkedHashMap<>(options);
        more.put(option, value);
        return new TableDefinition(name, checks, more, select);
    }

    private TableDefinition without(String option) {
        Map<String, String> fewer = new LinkedHashMap<>(options);
        fewer.remove(option);
        return new TableDefinition(name, checks, fewer, select);
    }

    String create() {
        String with = options.isEmpty()
                ? ""
                : options.entrySet().stream()
                        .map(option -> option.getKey() + " = " + option.getValue())
                        .collect(joining(", ", "\nWITH (", ")"));
        return "CREATE OR REPLACE INCREMENTAL TABLE " + name + checks + with + "\nAS " + select;
    }

    String alter() {
        return "ALTER INCREMENTAL TABLE " + name + " AS " + select;
    }
}
