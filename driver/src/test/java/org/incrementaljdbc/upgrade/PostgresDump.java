package org.incrementaljdbc.upgrade;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.Programs;

final class PostgresDump implements Dump {
    @Override
    public String write(Client db, List<String> tables) {
        return Programs.run(
                        Programs.postgres("pg_dump"),
                        "--no-owner",
                        "--rows-per-insert=100",
                        db.value("SELECT current_database()"))
                .lines()
                .filter(line -> !line.matches("|--.*|\\\\(un)?restrict .*|SET .*|SELECT pg_catalog.set_config.*"))
                .collect(joining("\n", "", "\n"));
    }
}
