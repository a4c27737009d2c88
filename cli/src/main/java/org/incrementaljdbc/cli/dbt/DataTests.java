package org.incrementaljdbc.cli.dbt;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.incrementaljdbc.cli.database.Database;
import org.incrementaljdbc.cli.output.Exit;
import org.incrementaljdbc.cli.output.Failure;
import org.incrementaljdbc.cli.output.Screen;
import org.incrementaljdbc.cli.output.Sheet;
import org.jspecify.annotations.Nullable;

/** Runs a project's tests as dbt would, with their thresholds and severities. */
public record DataTests(Database database, Manifest manifest, Screen screen) {
    public Exit run(List<String> selectors) throws Failure {
        List<Node> tests = manifest.selected(selectors).stream()
                .filter(node -> node.isA("test"))
                .toList();
        Manifest.requireCompiled(tests);
        List<Map<String, @Nullable Object>> rows = new ArrayList<>();
        for (Node test : tests) {
            screen.among(rows.size(), tests.size(), test.name());
            rows.add(run(test));
        }
        screen.show(Sheet.of(rows));
        String failed = rows.stream()
                .filter(row -> Set.of("fail", "error").contains(String.valueOf(row.get("result"))))
                .map(row -> String.valueOf(row.get("test")))
                .collect(joining(", "));
        if (!failed.isEmpty()) {
            throw new Failure(Exit.UNHEALTHY, "these tests failed: " + failed);
        }
        return Exit.DONE;
    }

    private Map<String, @Nullable Object> run(Node test) throws Failure {
        Fields config = test.config();
        String sql =
                "SELECT failures, CASE WHEN %s THEN 'fail' WHEN failures %s THEN 'warn' ELSE 'pass' END AS result FROM (SELECT %s AS failures FROM (\n%s%s) AS dbt_internal_test) AS counted"
                        .formatted(
                                config.is("severity", "warn")
                                        ? "1 = 0"
                                        : "failures " + config.text("error_if").orElse("!= 0"),
                                config.text("warn_if").orElse("!= 0"),
                                config.text("fail_calc").orElse("count(*)"),
                                test.sql(),
                                config.text("limit").map("LIMIT "::concat).orElse(""));
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        row.put("test", test.name());
        try {
            Sheet.Row found = database.report(test.name(), sql).rows().get(0);
            row.put("result", found.value("result"));
            row.put("failures", found.value("failures"));
        } catch (Failure e) {
            if (e.exit() != Exit.FAILED) {
                throw e;
            }
            screen.error(new Failure(Exit.FAILED, test.name() + ": " + e.getMessage()));
            row.put("result", "error");
            row.put("failures", null);
        }
        return row;
    }
}
