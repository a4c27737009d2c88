package org.incrementaljdbc.engine.mysql;

import static java.util.stream.Collectors.joining;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/**
 * Says whose a table's stored SQL is. Tables have no owners here, and whoever may write in a database may write the
 * state. But a view has a definer, which no other account can forge, so a view holds a digest of the definition. It also holds the
 * name of the database in which the table was made, by which a restored copy finds its mirrors and positions.
 */
record Seal(Session session, Accounts accounts, Helpers helpers) {
    private static final String VIEW =
            "SELECT definer, view_definition FROM information_schema.views" + Schema.OF_TABLE;
    private static final Pattern DIGEST = Pattern.compile("\\b[0-9a-f]{32}\\b");
    private static final Pattern MADE_IN = Pattern.compile("\\bmade_in_((?:[0-9a-f]{2})+)\\b");

    /** The view is committed before the state, so while a definition is being changed it has the digests of the old and the new. */
    record Impression(Name owner, List<String> digests, TableName madeIn) {}

    /** One row gives both, so that nobody can swap the view in between. */
    Optional<Impression> find() {
        return session.first(
                VIEW,
                row -> new Impression(
                        accounts.named(row.getString(1)),
                        DIGEST.matcher(row.getString(2))
                                .results()
                                .map(MatchResult::group)
                                .toList(),
                        madeIn(row.getString(2))),
                Schema.parts(name()));
    }

    private TableName madeIn(String view) {
        return MADE_IN.matcher(view)
                .results()
                .findFirst()
                .map(found -> TableName.of(new String(HexFormat.of().parseHex(found.group(1)), StandardCharsets.UTF_8)))
                .orElse(helpers.table().parent());
    }

    /** A table that never had a seal looks just like one whose seal another account took away, so both are refused. */
    void require(String definition, Map<String, String> settings) {
        Optional<Impression> found = find();
        if (found.isEmpty()) {
            throw Problem.UNSEALED.with("it has no seal (the view " + name() + ")");
        } else if (!accounts.isLoginOrItsRole(found.get().owner())) {
            throw Problem.NOT_OWNER.with(found.get().owner(), accounts.login());
        } else if (found.get().digests().isEmpty()) {
            throw Problem.UNSEALED.with("this login needs SHOW VIEW to read " + name());
        } else if (!found.get().digests().contains(digest(definition, settings))) {
            throw Problem.UNSEALED.with("its state was changed with plain SQL");
        }
    }

    /** Whether there is a seal, and it is of this definition and these settings. */
    boolean covers(String definition, Map<String, String> settings) {
        return find().filter(found -> found.digests().contains(digest(definition, settings)))
                .isPresent();
    }

    /** In the caller's transaction, which DDL would commit, a seal that already covers the definition is left as it is. */
    void put(Name owner, String definition, Map<String, String> settings, Ddl ddl, boolean isOwnTransaction) {
        Optional<Impression> old = find();
        String digest = digest(definition, settings);
        List<String> known = old.filter(
                        found -> found.owner().equals(owner) && found.madeIn().equals(helpers.originalSchema()))
                .map(Impression::digests)
                .orElse(List.of());
        if (!known.contains(digest)) {
            Impression both = new Impression(
                    owner, Stream.concat(known.stream(), Stream.of(digest)).toList(), helpers.originalSchema());
            if (ServerError.DENIED.stops(() -> ddl.precede(creation(both), restoration(old)))) {
                throw Problem.CANNOT_SEAL.with(name(), owner);
            }
        } else if (!isOwnTransaction) {
            return;
        }
        if (known.stream().anyMatch(other -> !other.equals(digest))) {
            // Or whoever may write the state could put an old definition back.
            ddl.follow(creation(new Impression(owner, List.of(digest), helpers.originalSchema())));
        }
    }

    void remove(Ddl ddl) {
        Optional<Impression> old = find();
        if (old.isPresent()) {
            ddl.precede(removal(), restoration(old));
        }
    }

    /** Another account's seal cannot be put back. */
    private String restoration(Optional<Impression> old) {
        return old.filter(found -> accounts.isLoginOrItsRole(found.owner()))
                .map(this::creation)
                .orElse(removal());
    }

    private String creation(Impression impression) {
        return "CREATE OR REPLACE DEFINER = %s SQL SECURITY INVOKER VIEW %s AS SELECT '%s made_in_%s' AS digests"
                .formatted(
                        Accounts.quote(impression.owner()),
                        LexicalRules.MYSQL.quote(name()),
                        String.join(" ", impression.digests()),
                        HexFormat.of()
                                .formatHex(impression.madeIn().name().text().getBytes(StandardCharsets.UTF_8)));
    }

    private String removal() {
        return "DROP VIEW IF EXISTS " + LexicalRules.MYSQL.quote(name());
    }

    /** It covers the helpers' name, since a view that is renamed keeps its definer. */
    private String digest(String definition, Map<String, String> settings) {
        Stream<String> pinned =
                new TreeMap<>(settings).entrySet().stream().flatMap(each -> Stream.of(each.getKey(), each.getValue()));
        return Helpers.digest(Stream.concat(Stream.of(name().name().text(), definition), pinned)
                .map(LexicalRules.MYSQL::literal)
                .collect(joining(" ")));
    }

    private TableName name() {
        return helpers.table("seal");
    }
}
