package org.incrementaljdbc.engine.mysql;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;

/** What an account may do, from SHOW GRANTS: information_schema leaves out roles and partial revokes. */
final class Grants {
    private static final String ANY = "*";
    private static final String NAME = "((?:`[^`]*`)+|(?:\"[^\"]*\")+|[^`\".,() ]+)";
    private static final Pattern LINE =
            Pattern.compile("(?s)(GRANT|REVOKE) (.+?) ON " + NAME + "\\." + NAME + " (?:TO|FROM) .*");
    private static final Pattern PRIVILEGE = Pattern.compile("(\\w+(?: \\w+)*)(?: \\(((?:" + NAME + "|, )+)\\))?");

    /** With no columns, it is on the whole of each table. */
    private record Grant(boolean revoked, String privilege, List<String> columns, String database, String table) {
        boolean gives(String wanted) {
            return !revoked && (privilege.equals(wanted) || privilege.equals("ALL PRIVILEGES"));
        }
    }

    private final List<Grant> grants;
    private final boolean hasRoles;

    private Grants(List<String> lines) {
        grants = lines.stream()
                .map(LINE::matcher)
                .filter(Matcher::matches)
                .flatMap(Grants::parse)
                .toList();
        hasRoles = lines.stream().anyMatch(line -> line.startsWith("GRANT ") && !line.contains(" ON "));
    }

    /** There are none if the login may not see them. {@code whose} is SQL. */
    static Grants of(Session session, String whose) {
        return new Grants(ServerError.DENIED.recover(() -> session.strings("SHOW GRANTS FOR " + whose), List::of));
    }

    private static Stream<Grant> parse(MatchResult line) {
        return PRIVILEGE
                .matcher(line.group(2))
                .results()
                .map(privilege -> new Grant(
                        line.group(1).equals("REVOKE"),
                        privilege.group(1),
                        privilege.group(2) == null ? List.of() : names(privilege.group(2)),
                        unquoted(line.group(3)),
                        unquoted(line.group(4))));
    }

    private static List<String> names(String list) {
        return Pattern.compile(NAME)
                .matcher(list)
                .results()
                .map(name -> unquoted(name.group()))
                .toList();
    }

    private static String unquoted(String name) {
        String quote = name.substring(0, 1);
        return "`\"".contains(quote) ? name.substring(1, name.length() - 1).replace(quote + quote, quote) : name;
    }

    /** If so, the account may have more rights than these. */
    boolean hasRoles() {
        return hasRoles;
    }

    boolean allowEverywhere(String privilege) {
        return grants.stream().anyMatch(grant -> grant.database().equals(ANY) && grant.gives(privilege));
    }

    boolean allow(String privilege, TableName table) {
        return allowIn(privilege, Schema.of(table))
                || onTable(privilege, table).anyMatch(grant -> grant.columns().isEmpty());
    }

    boolean allowReading(TableName table, List<Name> columns) {
        return allow("SELECT", table)
                || columns.stream()
                        .allMatch(column -> onTable("SELECT", table)
                                .anyMatch(grant -> grant.columns().stream().anyMatch(column.text()::equalsIgnoreCase)));
    }

    private Stream<Grant> onTable(String privilege, TableName table) {
        return grants.stream()
                .filter(grant -> grant.gives(privilege) && table.equals(TableName.of(grant.database(), grant.table())));
    }

    /** Of several patterns that match a database, the server heeds only one. So each must give the privilege. */
    private boolean allowIn(String privilege, String database) {
        boolean revoked = grants.stream()
                .anyMatch(grant -> grant.revoked()
                        && grant.database().equals(database)
                        && grant.privilege().equals(privilege));
        Collection<List<Grant>> patterns = grants.stream()
                .filter(grant -> !grant.revoked() && grant.table().equals(ANY) && matches(grant.database(), database))
                .collect(groupingBy(Grant::database))
                .values();
        return (allowEverywhere(privilege) && !revoked)
                || (!patterns.isEmpty()
                        && patterns.stream().allMatch(each -> each.stream().anyMatch(grant -> grant.gives(privilege))));
    }

    /** As LIKE does. */
    private static boolean matches(String pattern, String database) {
        return database.matches(Pattern.compile("\\\\?(.)")
                .matcher(pattern)
                .results()
                .map(part -> switch (part.group()) {
                    case "%" -> ".*";
                    case "_" -> ".";
                    default -> Pattern.quote(part.group(1));
                })
                .collect(joining()));
    }
}
