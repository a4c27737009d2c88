package org.incrementaljdbc.upgrade;

import java.util.List;
import org.incrementaljdbc.testing.Client;

/** A schema as plain SQL, on one engine. */
interface Dump {
    String write(Client db, List<String> tables);

    default void restore(Client db, String dump) {
        db.run(dump);
    }

    /** For a script in which only the end of a statement has a semicolon at the end of a line. */
    static String[] statements(String script) {
        return script.stripTrailing().split(";(\n|$)", 0);
    }
}
