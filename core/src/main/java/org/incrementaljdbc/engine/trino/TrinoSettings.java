package org.incrementaljdbc.engine.trino;

import static org.incrementaljdbc.engine.trino.TrinoCatalog.RULES;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.incrementaljdbc.engine.lakehouse.Settings;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;

/** The time zone, catalog and schema that a SELECT runs under. */
final class TrinoSettings extends Settings {
    TrinoSettings(Session session) {
        super(session, RULES);
    }

    @Override
    protected List<Name> readPath(Session session) {
        return session.ask(connection -> Stream.of(connection.getCatalog(), connection.getSchema())
                .takeWhile(part -> part != null && !part.isEmpty())
                .map(Name::new)
                .toList());
    }

    @Override
    protected Map<String, String> read(Session session) {
        return Map.of(TIME_ZONE, session.strings("SELECT current_timezone()").get(0));
    }

    @Override
    protected void set(Session session, String key, String value) {
        if (key.equals(TIME_ZONE)) {
            session.execute("SET TIME ZONE " + RULES.literal(value));
            return;
        }
        List<Name> path = parts(value);
        session.ask(connection -> {
            connection.setCatalog(path.isEmpty() ? null : path.get(0).text());
            connection.setSchema(path.size() < 2 ? null : path.get(1).text());
            return true;
        });
    }
}
