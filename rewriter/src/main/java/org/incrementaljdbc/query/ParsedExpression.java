package org.incrementaljdbc.query;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.Node;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.TokenMgrException;
import net.sf.jsqlparser.statement.select.PlainSelect;
import org.incrementaljdbc.syntax.Name;
import org.incrementaljdbc.syntax.Token;
import org.incrementaljdbc.syntax.Tokens;

/**
 * What JSqlParser makes of one expression: which of its tokens start a column, and whether an alias ends it.
 *
 * <p>The parser sees a masked copy. Comments, strings, types, operators and names that it would reject or misread are
 * replaced by harmless ones, and subqueries, which are read on their own, by a number.
 */
record ParsedExpression(Set<Integer> columns, boolean endsInAlias) {
    private static final int COMPLEX_DEPTH = 5;
    private static final Set<String> PLAIN_SYMBOLS =
            Set.of("(", ")", "[", "]", "{", "}", ",", ".", ":", "*", "=", "<", ">", "<=", ">=", "<>", "!=", "-", "=>");
    private static final Set<String> BEFORE_OPERAND = Set.of(
            "and",
            "or",
            "not",
            "case",
            "when",
            "then",
            "else",
            "by",
            "distinct",
            "all",
            "from",
            "for",
            "in",
            "between",
            "like",
            "ilike",
            "to",
            "zone",
            "where",
            "escape",
            "placing",
            "both",
            "leading",
            "trailing");
    private static final Set<String> RESERVED = Set.of(
            "and",
            "or",
            "not",
            "case",
            "when",
            "then",
            "else",
            "end",
            "null",
            "true",
            "false",
            "distinct",
            "all",
            "from",
            "in",
            "order",
            "array",
            "like",
            "between",
            "where",
            "both",
            "leading",
            "trailing");
    private static final Set<String> AFTER_KEYWORD = Set.of("(", "by", "row", "unbounded", "current", "=>");
    private static final Set<String> SPECIAL_CALLS = Set.of(
            "cast", "try_cast", "extract", "substring", "trim", "position", "overlay", "group_concat", "convert");
    private static final Set<String> TAKE_A_UNIT_FIRST = Set.of("timestampdiff", "timestampadd", "get_format");
    private static final Set<String> TYPE_WORDS = Set.of("precision", "varying", "with", "without", "time", "zone");

    static ParsedExpression of(Tokens tokens, Scope scope, Predicate<Name> isFunction) {
        if (Names.end(tokens, 0) == tokens.size() && isColumnName(tokens, 0, scope)) {
            return new ParsedExpression(Set.of(0), false);
        }
        StringBuilder masked = new StringBuilder("SELECT");
        Map<Integer, Integer> tokenAt = new HashMap<>();
        for (int i = 0; i < tokens.size(); ) {
            tokenAt.put(masked.append(' ').length(), i);
            i = mask(tokens, i, scope, isFunction, masked);
        }
        // Complex parsing reads more, but takes time that is exponential in the depth.
        boolean shallow = CCJSqlParserUtil.getNestingDepth(masked.toString()) <= COMPLEX_DEPTH;
        return parse(masked.toString(), false, tokenAt)
                .or(() -> shallow ? parse(masked.toString(), true, tokenAt) : Optional.empty())
                .orElseThrow(() -> Unreadable.syntax(tokens));
    }

    private static Optional<ParsedExpression> parse(String masked, boolean complex, Map<Integer, Integer> tokenAt) {
        try {
            CCJSqlParser parser = CCJSqlParserUtil.newParser(masked).withAllowComplexParsing(complex);
            if (!(parser.Statement() instanceof PlainSelect select)
                    || parser.getNextToken().kind != CCJSqlParserConstants.EOF
                    || select.getSelectItems().size() != 1
                    || select.getFromItem() != null) {
                return Optional.empty();
            }
            Set<Integer> columns = new HashSet<>();
            collect(parser.getASTRoot(), tokenAt, columns);
            return Optional.of(
                    new ParsedExpression(columns, select.getSelectItem(0).getAlias() != null));
        } catch (ParseException | TokenMgrException e) {
            return Optional.empty();
        }
    }

    private static void collect(Node node, Map<Integer, Integer> tokenAt, Set<Integer> columns) {
        if (node.jjtGetValue() instanceof net.sf.jsqlparser.schema.Column) {
            columns.add(tokenAt.getOrDefault(node.jjtGetFirstToken().absoluteBegin - 1, -1));
        }
        for (int child = 0; child < node.jjtGetNumChildren(); child++) {
            collect(node.jjtGetChild(child), tokenAt, columns);
        }
    }

    /** Writes the mask of what starts at the index, and returns the index after it. */
    private static int mask(Tokens tokens, int index, Scope scope, Predicate<Name> isFunction, StringBuilder masked) {
        Token token = tokens.get(index);
        if (Names.isSubquery(tokens, index)) {
            // JSqlParser cannot read arithmetic on a subquery in some places, as after BETWEEN.
            boolean isValue = startsOperand(tokens, index)
                    && !tokens.get(index - 1).isAny(Set.of("in", "all"))
                    && !tokens.get(tokens.after(index)).isAny(Set.of("[", "."));
            masked.append(isValue ? "1" : "(SELECT 1)");
            return tokens.after(index);
        } else if (tokens.hasAt(index - 1, "partition", "by", "(")) {
            masked.append("BY 1 +"); // or it would take the brackets for those of the whole list
            return index + 1;
        } else if (token.is("mod") && !startsOperand(tokens, index) && index < tokens.size() - 1) {
            masked.append("+");
            return index + 1;
        } else if (tokens.hasAt(index, "!", "exists")) {
            return index + 1;
        } else if (token.is("::")) {
            return typeEnd(tokens, index + 1);
        } else if (token.is("as") && !tokens.get(index + 1).is("(")) {
            masked.append("AS int");
            return typeEnd(tokens, index + 1);
        } else if (tokens.hasAt(index - 2, "over", "(")
                && token.isName()
                && !token.isAny(Set.of("partition", "order", "rows", "range", "groups"))) {
            return index + 1; // the window that this one extends
        } else if (tokens.get(index - 1).is("(") && tokens.get(index - 2).isAny(TAKE_A_UNIT_FIRST)) {
            masked.append("1");
            return index + 1;
        } else if (token.is("#") && startsOperand(tokens, index)) {
            throw new Unreadable("a column named by its position");
        } else if (token.is(":") && tokens.stream().noneMatch(other -> other.is("{"))) {
            // In a slice, JSqlParser would take the bound after the colon for a named parameter.
            masked.append(tokens.get(index + 1).is("]") ? "+ 1" : "+");
            return index + 1;
        } else if (token.is("collate")) {
            return Names.end(tokens, index + 1);
        } else if (token.isName()) {
            int end = Names.end(tokens, index);
            boolean call = tokens.get(end).is("(")
                    && (end > index + 1
                            || (!token.isAny(SPECIAL_CALLS)
                                    && !token.isAny(RESERVED)
                                    && startsOperand(tokens, index)
                                    && isFunction.test(tokens.name(index))));
            boolean alias = index == tokens.size() - 1
                    && !startsOperand(tokens, index)
                    && Set.of("final", "output", "returns", "sample", "statement")
                            .contains(token.lower());
            masked.append(call || alias || isColumnName(tokens, index, scope) ? "x" : token.text());
            return end;
        }
        masked.append(
                switch (token.kind()) {
                    case STRING -> "'1'";
                    case NUMBER -> "1";
                    default -> token.isAny(PLAIN_SYMBOLS) ? token.text() : "+";
                });
        return index + 1;
    }

    /** Whether the name is surely meant as a name, even if JSqlParser has it as a keyword. */
    private static boolean isColumnName(Tokens tokens, int index, Scope scope) {
        Token token = tokens.get(index);
        Token next = tokens.get(index + 1);
        return token.kind() == Token.Kind.QUOTED_NAME
                || (token.isName() && next.is("."))
                || (token.isName()
                        && scope.knows(tokens.name(index))
                        && !token.isAny(RESERVED)
                        && startsOperand(tokens, index)
                        && !tokens.hasAt(index - 2, "extract", "(")
                        && !next.isAny(AFTER_KEYWORD)
                        && next.kind() != Token.Kind.STRING
                        && next.kind() != Token.Kind.NUMBER);
    }

    private static boolean startsOperand(Tokens tokens, int index) {
        Token before = tokens.get(index - 1);
        return index == 0
                || before.isAny(BEFORE_OPERAND)
                || (before.is("mod") && index > 1 && !tokens.get(index).is("(") && !startsOperand(tokens, index - 1))
                || (before.kind() == Token.Kind.SYMBOL && !before.closes() && !before.is("."));
    }

    static int typeEnd(Tokens tokens, int start) {
        int end = Names.end(tokens, start);
        while (tokens.get(end).is("(")
                || tokens.get(end).is("[")
                || tokens.get(end).isAny(TYPE_WORDS)) {
            end = tokens.after(end);
        }
        return Math.min(end, tokens.size());
    }
}
