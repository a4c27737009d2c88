package org.incrementaljdbc.engine.duckdb;

import java.util.List;
import java.util.Optional;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Token;
import org.incrementaljdbc.syntax.Tokens;

/**
 * A view looks for macros and types in its own schema first, and so do the macros that it calls. Written out under the
 * table's search path, the same text could mean others.
 */
record ViewBindings(Session session, SearchPath path) {
    private static final LexicalRules RULES = LexicalRules.DUCKDB;

    private static final String USER_OBJECTS = """
            SELECT database_name, schema_name, function_name, concat(parameters::varchar, macro_definition) FROM duckdb_functions() WHERE NOT internal
            UNION ALL SELECT database_name, schema_name, type_name, concat(logical_type, labels::varchar) FROM duckdb_types() WHERE NOT internal
            ORDER BY ALL""";

    private record UserObject(TableName name, String definition) {}

    /** Empty if the view's text means the same under the search path. Otherwise a digest of all that it may call. */
    Optional<String> ofItsOwn(TableName view, Tokens text) {
        TableName first = path.schemas().get(0);
        if (DuckDbCatalog.same(view.parent(), first)) {
            return Optional.empty();
        }
        List<UserObject> objects = session.query(
                USER_OBJECTS,
                row -> new UserObject(
                        TableName.of(row.getString(1), row.getString(2), row.getString(3)), row.getString(4)));
        List<Name> names = objects.stream().map(object -> object.name().name()).toList();
        boolean namesOne =
                text.stream().filter(Token::isName).anyMatch(word -> RULES.indexOf(names, RULES.name(word)) >= 0);
        boolean allInFirst = objects.stream()
                .allMatch(object -> DuckDbCatalog.same(object.name().parent(), first));
        return namesOne && !allInFirst
                ? Optional.of(Helpers.digest(objects.stream()
                        .map(object -> object.name().name() + object.definition())
                        .toList()
                        .toString()))
                : Optional.empty();
    }
}
