package org.incrementaljdbc.engine.mysql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.incrementaljdbc.query.Column;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/**
 * Chooses the account that a log's triggers run as. The server checks its rights only when one fires, without the session's
 * roles, and then fails the write. A role is preferred, since it outlasts the logins that share it.
 */
record Definers(Session session, Caller caller, Name owner) {
    private static final String DEFAULT_ROLES = """
            SELECT CONCAT(role_name, '@', role_host) FROM information_schema.applicable_roles
            WHERE grantee = user AND grantee_host = host AND (is_default = 'YES' OR @@activate_all_roles_on_login)""";

    /** Each lets a login name any account as a definer, on some version. */
    private static final List<String> NAMING = List.of("SUPER", "SET USER", "SET_USER_ID", "SET_ANY_DEFINER");

    /** Empty if none has the rights. */
    Optional<Name> of(LogTriggers log) {
        Name login = new Accounts(session, caller).login();
        Grants own = Grants.of(session, Accounts.quote(login) + rolesInTriggers());
        boolean mayNameOwner = !owner.equals(login) && NAMING.stream().anyMatch(own::allowEverywhere);
        return Stream.concat(Stream.of(owner).filter(any -> mayNameOwner), currentRole().stream())
                .filter(role -> suffice(Grants.of(session, Accounts.quote(role)), log))
                .findFirst()
                .or(() -> Optional.of(login).filter(any -> suffice(own, log)));
    }

    private static boolean suffice(Grants grants, LogTriggers log) {
        TableName source = log.source().name();
        return grants.allow("TRIGGER", source)
                && grants.allowReading(
                        source, Column.names(log.source().identity().columns()))
                && LogTriggers.EVENTS.stream().allMatch(event -> grants.allow("INSERT", log.table(event)));
    }

    /** MariaDB lets anyone name that as a definer. */
    private Optional<Name> currentRole() {
        return caller.isMariaDb()
                ? session.first(
                        "SELECT CURRENT_ROLE() FROM DUAL WHERE CURRENT_ROLE() IS NOT NULL",
                        row -> new Name(row.getString(1)))
                : Optional.empty();
    }

    /** MySQL gives a definer its default roles, and MariaDB gives it none. */
    private String rolesInTriggers() {
        List<String> roles = caller.isMariaDb() ? List.of() : session.strings(DEFAULT_ROLES);
        return roles.isEmpty()
                ? ""
                : roles.stream().map(Name::new).map(Accounts::quote).collect(joining(", ", " USING ", ""));
    }
}
