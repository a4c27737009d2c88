package org.incrementaljdbc.cli.dbt;

import java.util.List;
import java.util.regex.Pattern;

/** A model, snapshot, seed, source, test or project hook. */
record Node(String id, Fields fields) {
    private static final Pattern INCREMENTAL_BLOCK =
            Pattern.compile("(?s)\\{%-?\\s*if\\s+is_incremental\\(\\)[^%]*%}(.*?)\\{%-?\\s*(else|elif|endif)");
    private static final Pattern TAG = Pattern.compile("(?s)\\{[{%#].*?[}%#]}");
    private static final int SHORTEST_TELLING_TEXT = 8;

    String name() {
        return fields.text("name").orElse(id);
    }

    boolean isA(String type) {
        return fields.is("resource_type", type);
    }

    Fields config() {
        return fields.object("config");
    }

    String materialization() {
        return config().text("materialized").orElse("");
    }

    /** Whether dbt makes a table or a view of it. */
    boolean isBuilt() {
        return (isA("model") && !materialization().equals("ephemeral")) || isA("snapshot");
    }

    /** Its full name, quoted by dbt. */
    String relation() {
        return fields.text("relation_name").orElse("");
    }

    boolean isCompiled() {
        return fields.is("compiled", "true");
    }

    /** It ends in a line break, so that a comment in its last line ends too. */
    String sql() {
        return fields.text("compiled_code").orElse("").strip().replaceFirst(";$", "") + "\n";
    }

    List<String> parents() {
        return fields.object("depends_on").texts("nodes");
    }

    boolean readsItself() {
        return sql().replaceAll("(?s)--[^\n]*|/\\*.*?\\*/", "").contains(relation());
    }

    /** The template's text in each {@code is_incremental()} block. */
    List<String> incrementalBlocks() {
        return INCREMENTAL_BLOCK
                .matcher(template())
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    /** Whether it was compiled with those blocks on, so that it selects only recent rows. */
    boolean isBatch() {
        String outside = squeezed(INCREMENTAL_BLOCK.matcher(template()).replaceAll(""));
        return materialization().equals("incremental")
                && (readsItself()
                        || incrementalBlocks().stream()
                                .flatMap(TAG::splitAsStream)
                                .map(Node::squeezed)
                                .anyMatch(text -> text.length() >= SHORTEST_TELLING_TEXT
                                        && !outside.contains(text)
                                        && squeezed(sql()).contains(text)));
    }

    private String template() {
        return fields.text("raw_code").orElse("");
    }

    private static String squeezed(String text) {
        return text.replaceAll("\\s+", "");
    }
}
