package org.incrementaljdbc.engine.mysql;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.incrementaljdbc.plan.Helpers;
import org.incrementaljdbc.query.Routine;
import org.incrementaljdbc.session.Session;
import org.incrementaljdbc.syntax.LexicalRules;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.TableName;
import org.incrementaljdbc.syntax.Token;
import org.incrementaljdbc.syntax.Tokens;

/** Classifies functions. No catalog lists the built-in ones, so one that is not named here counts as not immutable. */
record MySqlRoutines(Session session, String database) {
    private static final Set<String> AGGREGATES = words("""
            avg bit_and bit_or bit_xor count cume_dist dense_rank first_value group_concat json_arrayagg json_objectagg
            lag last_value lead max median min nth_value ntile percent_rank percentile_cont percentile_disc rank
            row_number st_collect std stddev stddev_pop stddev_samp sum var_pop var_samp variance""");

    /** Their results follow from their arguments and the settings that a refresh pins. */
    private static final Set<String> IMMUTABLE = words("""
            abs acos adddate addtime ascii asin atan atan2 bin bin_to_uuid bit_count bit_length ceil ceiling char
            char_length character_length chr coalesce concat concat_ws conv convert_tz cos cot crc32 date date_add
            date_format date_sub datediff day dayname dayofmonth dayofweek dayofyear degrees elt exp export_set
            extractvalue field find_in_set floor format from_base64 from_days from_unixtime get_format greatest hex hour
            if ifnull inet6_aton inet6_ntoa inet_aton inet_ntoa insert instr is_ipv4 is_ipv6 is_uuid isnull json_array
            json_array_append json_array_insert json_compact json_contains json_contains_path json_depth json_exists
            json_extract json_insert json_keys json_length json_merge_patch json_merge_preserve json_object json_overlaps
            json_pretty json_query json_quote json_remove json_replace json_search json_set json_type json_unquote
            json_valid json_value last_day lcase least left length ln locate log log10 log2 lower lpad ltrim make_set
            makedate maketime md5 microsecond mid minute mod month monthname nullif nvl nvl2 oct octet_length ord
            period_add period_diff pi point pow power quarter quote radians regexp_instr regexp_like regexp_replace
            regexp_substr repeat replace reverse right round rpad rtrim sec_to_time second sha sha1 sha2 sign sin soundex
            space sqrt st_area st_astext st_contains st_distance st_distance_sphere st_geomfromtext st_intersects
            st_within st_x st_y str_to_date strcmp subdate substr substring substring_index subtime tan time time_format
            time_to_sec timediff timestamp timestampadd timestampdiff to_base64 to_char to_days to_seconds truncate ucase
            unhex unix_timestamp upper uuid_to_bin week weekday weekofyear year yearweek""");

    /** Words of the grammar that may stand before a parenthesis. */
    private static final Set<String> SYNTAX = words("""
            all any between binary case cast convert datetime decimal distinct div escape extract for interval position
            regexp rlike row separator some trim xor""");

    private static final Set<String> CLOCK_OR_TABLE = words("""
            select fetch call table value current_date current_time current_timestamp current_user current_role
            localtime localtimestamp utc_date utc_time utc_timestamp unix_timestamp""");

    private static final Routine UNSTABLE = new Routine(Routine.Kind.SCALAR, false, "");

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+", -1));
    }

    Map<TableName, Routine> named(Set<TableName> names) {
        Map<TableName, Routine> routines = new HashMap<>();
        for (TableName name : names) {
            String word = name.parts().size() == 1 ? LexicalRules.MYSQL.canonical(name.name()) : name.toString();
            if (AGGREGATES.contains(word) || IMMUTABLE.contains(word)) {
                routines.put(
                        name,
                        new Routine(
                                AGGREGATES.contains(word) ? Routine.Kind.AGGREGATE : Routine.Kind.SCALAR, true, ""));
            } else if (!word.matches("\\p{Punct}+") && !SYNTAX.contains(word)) {
                routines.put(name, stored(name));
            } else if (word.contains("@")) {
                routines.put(name, UNSTABLE);
            }
        }
        return routines;
    }

    /** DETERMINISTIC is not checked, and often declared only to satisfy the binary log. So the body must bear it out. */
    private Routine stored(TableName name) {
        return session.first(
                        "SELECT is_deterministic, routine_definition FROM information_schema.routines WHERE routine_type = 'FUNCTION' AND routine_schema = ? AND routine_name = ?",
                        row -> {
                            String body = requireNonNullElse(row.getString(2), "");
                            boolean immutable = row.getString(1).equals("YES")
                                    && !body.isEmpty()
                                    && isSelfContained(Tokens.of(body, LexicalRules.MYSQL));
                            return new Routine(Routine.Kind.SCALAR, immutable, Helpers.digest(name + body));
                        },
                        name.schema().map(Name::text).orElse(database),
                        name.name().text())
                .orElse(UNSTABLE);
    }

    /** Whether the text reads no table, clock or variable, and calls only what is immutable. */
    static boolean isSelfContained(Tokens body) {
        Set<String> statements =
                Set.of("return", "and", "or", "not", "in", "when", "then", "else", "elseif", "while", "varchar", "int");
        return IntStream.range(0, body.size()).noneMatch(i -> {
            Token token = body.get(i);
            boolean unknownCall = token.isName()
                    && body.get(i + 1).is("(")
                    && (body.get(i - 1).is(".")
                            || !(token.isAny(IMMUTABLE) || token.isAny(SYNTAX) || token.isAny(statements)));
            return unknownCall
                    || token.isAny(CLOCK_OR_TABLE)
                    || (token.kind() == Token.Kind.SYMBOL && token.text().contains("@"));
        });
    }
}
