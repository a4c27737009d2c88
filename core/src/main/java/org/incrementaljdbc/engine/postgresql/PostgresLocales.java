package org.incrementaljdbc.engine.postgresql;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;

/** A table that was restored onto a host that lacks its {@code lc_*} locales goes on under the server's default ones. */
final class PostgresLocales {
    private final Session session;
    private final Supplier<Map<String, String>> callers;
    private final Map<String, String> standIns = new TreeMap<>();

    PostgresLocales(Session session, Supplier<Map<String, String>> callers) {
        this.session = session;
        this.callers = callers;
    }

    /** Replaces each locale among the settings that this host does not have. */
    void replaceMissing(Map<String, String> settings) {
        standIns.clear();
        callers.get().forEach((name, current) -> {
            String wanted = settings.getOrDefault(name, current);
            if (!wanted.equals(current)
                    && !new PostgresSavepoint(session)
                            .attempt("SET LOCAL " + name + " = " + LexicalRules.POSTGRESQL.literal(wanted), "22023")) {
                String standIn = session.strings("SELECT reset_val FROM pg_catalog.pg_settings WHERE name = ?", name)
                        .get(0);
                standIns.put(name, standIn);
                settings.put(name, standIn);
            }
        });
    }

    /** Part of the version of whatever reads a locale, so that its rows are recomputed. It is empty if none is missing. */
    String version() {
        return standIns.isEmpty() ? "" : standIns.toString();
    }
}
