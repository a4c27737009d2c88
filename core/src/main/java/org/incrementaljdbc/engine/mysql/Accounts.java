package org.incrementaljdbc.engine.mysql;

import static java.util.stream.Collectors.joining;

import java.util.Optional;
import java.util.stream.Stream;
import org.incrementaljdbc.error.Problem;
import org.incrementaljdbc.plan.spec.Source;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** The login and its roles. An account is named {@code user@host}, and a role as it is in GRANT. */
record Accounts(Session session, Caller caller) {
    /** A login that may not read the database {@code mysql} is shown no grants but its own. */
    private static final String READERS =
            "SELECT DISTINCT grantee FROM information_schema.schema_privileges WHERE ? LIKE table_schema AND privilege_type = 'SELECT'";

    /** From {@code user@host}, as the catalog has it. A role's host is empty on MariaDB, and {@code %} on MySQL. */
    Name named(String account) {
        return new Name(account.replaceFirst(caller.isMariaDb() ? "@$" : "@%$", ""));
    }

    static String quote(Name account) {
        return Stream.of(account.text().split("@(?=[^@]*$)", -1))
                .map(part -> LexicalRules.MYSQL.quote(new Name(part)))
                .collect(joining("@"));
    }

    Name login() {
        return named(caller.account());
    }

    boolean isLoginOrItsRole(Name account) {
        String role = caller.isMariaDb() ? "role_name" : "CONCAT(role_name, '@', role_host)";
        return account.equals(login())
                || session.strings("SELECT " + role + " FROM information_schema.applicable_roles").stream()
                        .map(this::named)
                        .anyMatch(account::equals);
    }

    /** Refuses a helper that is yet to be made, if it would show the source's values to an account that may not read them. */
    void requireNoReaderOfCopyAlone(TableName copy, Source source) {
        if (!Schema.of(copy).equals(Schema.of(source.name()))
                && new Schema(session).find(copy).isEmpty()) {
            readerOfCopyAlone(copy, source).ifPresent(reader -> {
                throw Problem.OPEN_MIRROR.with(source.name(), reader);
            });
        }
    }

    /** Some other account that may read the copy, and is known to have no way of reading those columns of the source. */
    private Optional<Name> readerOfCopyAlone(TableName copy, Source source) {
        return session.strings(READERS, Schema.of(copy)).stream()
                .map(grantee -> named(grantee.replaceFirst("(?s)^'(.*)'@'(.*)'$", "$1@$2")))
                .filter(account -> !account.equals(login()))
                .filter(account -> {
                    Grants grants = Grants.of(session, quote(account));
                    return grants.allow("SELECT", copy)
                            && !grants.hasRoles()
                            && !grants.allowReading(source.name(), Column.names(source.read()));
                })
                .findFirst();
    }
}
