package org.incrementaljdbc.cli.dbt;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.incrementaljdbc.cli.output.Exit;
import org.incrementaljdbc.cli.output.Failure;

/** What {@code dbt compile} says of a project. */
public final class Manifest {
    private static final String COMMAND = "Run dbt compile --full-refresh";

    /** Those of dbt 1.3 and later. */
    private static final Pattern VERSIONS = Pattern.compile(".*/manifest/v([7-9]|1[0-2])\\.json");

    /** Each after those that it depends on. */
    private final Map<String, Node> nodes = new LinkedHashMap<>();

    private final String adapter;

    private Manifest(Fields root) {
        adapter = root.object("metadata").text("adapter_type").orElse("");
        Map<String, Node> all = new TreeMap<>();
        for (Fields section : List.of(root.object("sources"), root.object("nodes"))) {
            section.names().forEach(id -> all.put(id, new Node(id, section.object(id))));
        }
        List.copyOf(all.keySet()).forEach(id -> place(id, all));
    }

    public static Manifest read(Path file) throws Failure {
        JsonElement json;
        try {
            json = JsonParser.parseString(Files.readString(file));
        } catch (IOException e) {
            throw Failure.cannot("read", file, e);
        } catch (JsonParseException e) {
            throw new Failure(
                    Exit.MISUSED, file + " is not JSON. " + COMMAND + ", and give its target/manifest.json", e);
        }
        Optional<Fields> root =
                Optional.of(json).filter(JsonElement::isJsonObject).map(object -> new Fields(object.getAsJsonObject()));
        String version = root.flatMap(fields -> fields.object("metadata").text("dbt_schema_version"))
                .orElse("none");
        if (!VERSIONS.matcher(version).matches()) {
            throw new Failure(
                    Exit.MISUSED,
                    "%s has the version %s, and manifests v7 to v12 are known. %s with dbt 1.3 to 1.11"
                            .formatted(file, version, COMMAND));
        }
        return new Manifest(root.orElseThrow());
    }

    private void place(String id, Map<String, Node> unplaced) {
        Node node = unplaced.remove(id);
        if (node != null) {
            node.parents().forEach(parent -> place(parent, unplaced));
            nodes.put(id, node);
        }
    }

    /** Refuses nodes that dbt did not compile, or compiled to select only recent rows. */
    static void requireCompiled(List<Node> wanted) throws Failure {
        for (Node node : wanted) {
            if (!node.isCompiled()) {
                throw new Failure(Exit.MISUSED, node.name() + " was only parsed, and has no SQL. " + COMMAND);
            } else if (node.isBatch() && !node.config().is("full_refresh", "false")) {
                throw new Failure(
                        Exit.MISUSED, node.name() + " was compiled with its incremental block on. " + COMMAND);
            }
        }
    }

    boolean isForPostgres() {
        return adapter.equals("postgres");
    }

    List<Node> nodes() {
        return List.copyOf(nodes.values());
    }

    /** The node and all that it depends on. */
    Set<String> withAncestors(String id) {
        Set<String> found = new HashSet<>(Set.of(id));
        List<Node> all = nodes();
        for (int i = all.size() - 1; i >= 0; i--) {
            if (found.contains(all.get(i).id())) {
                found.addAll(all.get(i).parents());
            }
        }
        return found;
    }

    /** The node and all that depend on it. */
    Set<String> withDescendants(String id) {
        Set<String> found = new HashSet<>(Set.of(id));
        for (Node node : nodes.values()) {
            if (!Collections.disjoint(node.parents(), found)) {
                found.add(node.id());
            }
        }
        return found;
    }

    /** The nodes that selectors name, such as {@code orders}, {@code tag:nightly} or {@code +orders+}. With none, all. */
    List<Node> selected(List<String> selectors) throws Failure {
        Set<String> ids = new HashSet<>();
        for (String selector : selectors.stream()
                .flatMap(Pattern.compile("\\s+")::splitAsStream)
                .toList()) {
            String name = selector.replaceAll("^\\+|\\+$", "");
            List<Node> named = nodes.values().stream()
                    .filter(node -> name.startsWith("tag:")
                            ? node.fields().texts("tags").contains(name.substring("tag:".length()))
                            : node.name().equals(name) && !node.isA("source"))
                    .toList();
            if (named.isEmpty()) {
                throw new Failure(
                        Exit.MISUSED,
                        "--select " + selector
                                + " matches nothing. It takes a model's name or tag:NAME, with + before or after");
            }
            for (Node node : named) {
                ids.add(node.id());
                ids.addAll(selector.startsWith("+") ? withAncestors(node.id()) : Set.of());
                ids.addAll(selector.endsWith("+") ? withDescendants(node.id()) : Set.of());
            }
        }
        return nodes.values().stream()
                .filter(node -> selectors.isEmpty()
                        || ids.contains(node.id())
                        || (node.isA("test") && !Collections.disjoint(node.parents(), ids)))
                .toList();
    }
}
