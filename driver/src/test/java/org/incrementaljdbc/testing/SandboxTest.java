package org.incrementaljdbc.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;

class SandboxTest {
    @EngineTest
    @Essential
    void sharesTablesAmongItsConnectionsAndWithNoOtherSandbox(EngineFixture engine) {
        try (Sandbox first = engine.createSandbox();
                Sandbox second = engine.createSandbox()) {
            first.connectRaw().run(engine.createTable("s", "n int"), "INSERT INTO s VALUES (1)");

            assertThat(first.contents()).isEqualTo(Map.of("s", List.of("1")));
            assertThat(second.tables()).isEmpty();
        }
    }
}
