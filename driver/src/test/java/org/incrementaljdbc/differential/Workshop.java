package org.incrementaljdbc.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineFixture;
import org.incrementaljdbc.testing.Sandbox;
import org.incrementaljdbc.testing.Steps;

/** A sandbox and two connections that histories use in turn, since new ones would cost more than a history does. */
final class Workshop implements AutoCloseable {
    private final EngineFixture engine;
    private Sandbox sandbox;
    private Client writer;
    private Client real;

    Workshop(EngineFixture engine) {
        this.engine = engine;
        open();
    }

    EngineFixture engine() {
        return engine;
    }

    Client writer() {
        return writer;
    }

    /** Our driver is new each time, so that a history takes the same steps when it is replayed alone. */
    Client refresher(Steps.Listener listener) {
        return Steps.wrap(real.connection(), listener).speaking(engine);
    }

    void tidy() {
        List<String> made = sandbox.tables();
        Client ours = refresher(connection -> {});
        if (made.contains("d")) {
            ours.run("DROP INCREMENTAL TABLE d");
        }
        String cascade = engine.isSlow() ? "" : " CASCADE";
        made.stream()
                .filter(name -> name.matches("(shadow_)?view.*"))
                .forEach(view -> writer.run("DROP VIEW IF EXISTS " + view + cascade));
        ours.run("DROP INCREMENTAL TABLE IF EXISTS t");
        List<String> left = sandbox.tables();
        assertThat(left).as("what DROP left").noneMatch(name -> name.startsWith("_incremental_"));
        left.forEach(table -> writer.run("DROP TABLE " + table));
    }

    /** After a failure, nothing is known of the connections' state. */
    void startAfresh() {
        close();
        open();
    }

    @Override
    public void close() {
        sandbox.close();
    }

    private void open() {
        sandbox = engine.createSandbox();
        writer = sandbox.connectRaw();
        real = sandbox.connectRaw();
        new Syntax(engine).preparation().ifPresent(writer::run);
    }
}
