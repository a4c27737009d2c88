package org.incrementaljdbc.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import liquibase.Scope;
import liquibase.command.CommandScope;
import liquibase.resource.DirectoryResourceAccessor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiquibaseTest extends ShopTestBase {

    @TempDir
    Path directory;

    @Test
    void updatesAndRollsBackByUrlAndDriverClass() throws Exception {
        Files.writeString(directory.resolve("changelog.sql"), """
                --liquibase formatted sql

                --changeset shop:1
                %s;
                --rollback DROP INCREMENTAL TABLE open_orders;

                --changeset shop:2
                %s;
                %s;
                --rollback empty
                """.formatted(CREATE, ADD_ORDER, REFRESH));

        execute(command("update"));
        assertFresh(3);

        execute(command("rollbackCount").addArgumentValue("count", 2));
        assertThat(tables()).containsExactlyInAnyOrder("orders", "databasechangelog", "databasechangeloglock");
    }

    private CommandScope command(String name) throws Exception {
        return new CommandScope(name)
                .addArgumentValue("url", url)
                .addArgumentValue("driver", DRIVER)
                .addArgumentValue("changelogFile", "changelog.sql");
    }

    private void execute(CommandScope command) throws Exception {
        Scope.child(Scope.Attr.resourceAccessor, new DirectoryResourceAccessor(directory), () -> {
            command.execute();
        });
    }
}
