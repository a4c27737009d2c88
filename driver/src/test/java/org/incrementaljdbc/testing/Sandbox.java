package org.incrementaljdbc.testing;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** An empty schema for one test. Closing it closes its connections and drops all that the test made. */
public final class Sandbox implements AutoCloseable {
    /** The facts that a failed refresh changes, and the comment by which MySQL's snapshots notice that. */
    private static final String HISTORY = "\n?(last\\.error=|run\\.\\d+=|timings\\.|#).*";

    private final EngineFixture engine;
    private final String url;
    private final String schema;
    private final Client keeper;
    private final List<Client> clients = new ArrayList<>();
    private final Deque<Runnable> cleanups = new ArrayDeque<>();

    public Sandbox(EngineFixture engine, String url, String schema) {
        this.engine = engine;
        this.url = url;
        this.schema = schema;
        this.keeper = Client.of(url);
    }

    /** A name for a schema, role or database that no other test has. */
    public static String uniqueName() {
        return "test_" + UUID.randomUUID().toString().replace("-", "").substring(0, 12);
    }

    public EngineFixture engine() {
        return engine;
    }

    /** The real driver's URL. */
    public String url() {
        return url;
    }

    public String schema() {
        return schema;
    }

    /** Connects through our driver. */
    public Client connect() {
        return connect("");
    }

    /** Connects through our driver, with more properties at the end of the URL. */
    public Client connect(String urlSuffix) {
        return adopt(Client.of(Client.incremental(url) + urlSuffix));
    }

    public Client connect(Map<String, String> properties) {
        return adopt(Client.of(Client.incremental(url), properties));
    }

    /** Connects through the real driver alone. */
    public Client connectRaw() {
        return adopt(Client.of(url));
    }

    /** Closes this client with the sandbox. */
    public Client adopt(Client client) {
        clients.add(client.speaking(engine));
        return client;
    }

    public String createSchema(String name) {
        keeper.run("CREATE SCHEMA " + engine.quote(name));
        dropOnClose(name);
        return name;
    }

    void dropOnClose(String schemaName) {
        onClose(() -> keeper.run(engine.dropSchema(schemaName)));
    }

    /** Runs after the test's connections have closed, the last one added first. */
    public void onClose(Runnable cleanup) {
        cleanups.push(cleanup);
    }

    /** The tables and views of the schema, helpers included. */
    public List<String> tables() {
        return engine.tables(keeper, schema);
    }

    /** Every committed row of every table in the schema, less the history, to show that a statement wrote nothing. */
    public Map<String, List<String>> contents() {
        Map<String, List<String>> contents = new TreeMap<>();
        tables().forEach(table -> contents.put(
                table,
                keeper.rows("SELECT * FROM " + engine.quote(table)).stream()
                        .map(row -> table.endsWith("_state")
                                ? row.replaceAll(HISTORY, "").replace("\n", "")
                                : row)
                        .toList()));
        return contents;
    }

    @Override
    public void close() {
        clients.forEach(Client::close);
        cleanups.forEach(Runnable::run);
        keeper.close();
    }
}
