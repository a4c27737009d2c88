package org.incrementaljdbc.session;

import java.util.List;

/** One statement, with the values of its parameters. */
record Sql(String text, List<String> parameters) {
    Sql(String text, String... parameters) {
        this(text, List.of(parameters));
    }
}
