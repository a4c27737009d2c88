package org.incrementaljdbc.engine.lakehouse;

import static java.util.Objects.requireNonNull;
import static org.incrementaljdbc.engine.Transaction.SEARCH_PATH;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Tokens;
import org.jspecify.annotations.Nullable;

/** The session's time zone, catalog, schema and whatever else a run sets. They are read once, and put back afterwards. */
public abstract class Settings {
    protected static final String TIME_ZONE = "time_zone";

    private final Session session;
    private final LexicalRules rules;
    private final Map<String, String> changed = new TreeMap<>();
    private @Nullable Map<String, String> callers;
    private @Nullable List<Name> callersPath;

    protected Settings(Session session, LexicalRules rules) {
        this.session = session;
        this.rules = rules;
    }

    /** The catalog and schema, as far as the session has them. */
    protected abstract List<Name> readPath(Session session);

    /** Every other setting that a run may change. It is asked after the path. */
    protected abstract Map<String, String> read(Session session);

    protected abstract void set(Session session, String key, String value);

    /** Whether a SELECT's rows depend on it. */
    protected boolean affectsRows(String key) {
        return true;
    }

    /** The parts of a quoted name. */
    protected final List<Name> parts(String name) {
        return Tokens.of(name, rules).names();
    }

    public final List<Name> path() {
        String pinned = changed.get(SEARCH_PATH);
        return pinned == null ? callersPath() : parts(pinned);
    }

    public final TableName qualify(TableName written) {
        return qualify(written, path()).orElseThrow(Problem.NO_SCHEMA::with);
    }

    /** A name with its catalog and schema, in lower case, as these engines keep even quoted ones. */
    static Optional<TableName> qualify(TableName written, List<Name> path) {
        int missing = 3 - written.parts().size();
        return missing < 0 || missing > path.size()
                ? Optional.empty()
                : Optional.of(new TableName(Stream.concat(path.stream().limit(missing), written.parts().stream())
                        .map(part -> new Name(part.text().toLowerCase(Locale.ENGLISH)))
                        .toList()));
    }

    final Map<String, String> ofCaller() {
        Map<String, String> kept = new TreeMap<>(callers());
        kept.keySet().removeIf(key -> !affectsRows(key));
        return kept;
    }

    final void pin(Map<String, String> wanted) {
        wanted.forEach((key, value) -> {
            if (callers().containsKey(key) && !value.equals(active(key))) {
                changed.put(key, value);
                set(session, key, value);
            }
        });
    }

    final void restore() {
        for (String key : List.copyOf(changed.keySet())) {
            changed.remove(key);
            set(session.unstoppable(), key, active(key));
        }
    }

    private String active(String key) {
        return requireNonNull(changed.getOrDefault(key, callers().get(key)));
    }

    private Map<String, String> callers() {
        if (callers == null) {
            Map<String, String> all = new HashMap<>(Map.of(SEARCH_PATH, rules.quote(new TableName(callersPath()))));
            all.putAll(read(session));
            callers = all;
        }
        return callers;
    }

    private List<Name> callersPath() {
        if (callersPath == null) {
            callersPath = readPath(session);
        }
        return callersPath;
    }
}
