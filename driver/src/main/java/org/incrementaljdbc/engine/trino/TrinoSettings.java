package org.incrementaljdbc.engine.trino;

import static java.util.Objects.requireNonNull;
import static org.incrementaljdbc.engine.Transaction.SEARCH_PATH;
import static org.incrementaljdbc.engine.trino.TrinoCatalog.RULES;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Token;
import org.incrementaljdbc.syntax.Tokens;
import org.jspecify.annotations.Nullable;

/** The time zone, catalog and schema that a SELECT runs under. */
final class TrinoSettings {
    private static final String TIME_ZONE = "time_zone";

    private final Session session;
    private @Nullable Map<String, String> callers;
    private Map<String, String> active = Map.of();

    TrinoSettings(Session session) {
        this.session = session;
    }

    static Map<String, String> current(Session session) {
        return new TreeMap<>(Map.of(
                TIME_ZONE,
                session.strings("SELECT current_timezone()").get(0),
                SEARCH_PATH,
                RULES.quote(new TableName(path(session)))));
    }

    /** The session's catalog and schema, as far as it has them. */
    private static List<Name> path(Session session) {
        return Stream.of(session.ask(TrinoSettings::catalog), session.ask(TrinoSettings::schema))
                .takeWhile(part -> !part.isEmpty())
                .map(Name::new)
                .toList();
    }

    private static String catalog(Connection connection) throws SQLException {
        return Objects.toString(connection.getCatalog(), "");
    }

    private static String schema(Connection connection) throws SQLException {
        return Objects.toString(connection.getSchema(), "");
    }

    /** A name with its catalog and schema, in lower case, as Trino keeps even quoted ones. */
    static TableName qualify(Session session, TableName written) {
        List<Name> path = path(session);
        int missing = 3 - written.parts().size();
        if (missing < 0 || missing > path.size()) {
            throw Problem.NO_SCHEMA.with();
        }
        List<Name> parts = new ArrayList<>(path.subList(0, missing));
        parts.addAll(written.parts());
        parts.replaceAll(part -> new Name(part.text().toLowerCase(Locale.ENGLISH)));
        return new TableName(parts);
    }

    void pin(Map<String, String> wanted) {
        if (callers == null) {
            callers = current(session);
            active = callers;
        }
        apply(session, wanted);
    }

    void restore() {
        if (callers != null) {
            apply(session.unstoppable(), callers);
        }
    }

    private void apply(Session session, Map<String, String> wanted) {
        Map<String, String> before = active;
        active = wanted;
        String path = requireNonNull(wanted.get(SEARCH_PATH));
        if (!path.equals(before.get(SEARCH_PATH))) {
            List<String> parts = Tokens.of(path, RULES).stream()
                    .filter(Token::isName)
                    .map(Token::unquoted)
                    .toList();
            session.ask(connection -> {
                connection.setCatalog(parts.isEmpty() ? null : parts.get(0));
                connection.setSchema(parts.size() < 2 ? null : parts.get(1));
                return true;
            });
        }
        String zone = requireNonNull(wanted.get(TIME_ZONE));
        if (!zone.equals(before.get(TIME_ZONE))) {
            session.execute("SET TIME ZONE " + RULES.literal(zone));
        }
    }
}
