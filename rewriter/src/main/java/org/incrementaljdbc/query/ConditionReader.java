package org.incrementaljdbc.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.incrementaljdbc.syntax.Token;
import org.incrementaljdbc.syntax.Tokens;

/** Splits a WHERE or an ON at its ANDs, and recognises the conditions that link rows. */
final class ConditionReader {
    private static final Set<String> LOOSER_THAN_AND = Set.of("or", "xor");
    private static final Set<String> NOT_IN_OPERAND = Set.of(
            "=", "<", ">", "<=", ">=", "<>", "!=", "is", "isnull", "notnull", "not", "in", "between", "like", "ilike",
            "similar", "<=>", "regexp", "rlike", "of", "case", "any", "all", "some", "collate", "or", "xor", "and");

    private ConditionReader() {}

    static List<Condition> read(Tokens tokens, Scope scope, ExprReader expressions) {
        return split(tokens, "and").stream()
                .map(conjunct -> condition(conjunct, scope, expressions))
                .toList();
    }

    /** The operands of AND, or of OR. There is just one where an operator that binds more loosely is at the top. */
    private static List<Tokens> split(Tokens written, String operator) {
        Tokens tokens = Names.bare(written);
        List<Tokens> operands = new ArrayList<>();
        int start = 0;
        int openCases = 0;
        int openBetweens = 0;
        for (int i = 0; i < tokens.size(); i = tokens.after(i)) {
            if (Names.isKeyword(tokens, i, Set.of("case", "end"))) {
                openCases += tokens.get(i).is("case") ? 1 : -1;
            }
            Token word = tokens.get(openCases == 0 && !tokens.get(i - 1).is(".") ? i : -1);
            if (word.is("between")) {
                openBetweens++;
            } else if (word.is("and") && openBetweens > 0) {
                openBetweens--;
            } else if (word.is(operator)) {
                operands.add(tokens.slice(start, i));
                start = i + 1;
            } else if (word.isAny(LOOSER_THAN_AND) || tokens.rules().isLogicalSymbol(word)) {
                return List.of(tokens);
            }
        }
        if (start == 0 || openCases != 0) {
            return List.of(tokens);
        }
        operands.add(tokens.from(start));
        return operands.stream()
                .flatMap(operand -> split(operand, operator).stream())
                .toList();
    }

    private static Condition condition(Tokens tokens, Scope scope, ExprReader expressions) {
        Expr expr = expressions.read(tokens, scope);
        List<Tokens> branches = split(tokens, "or");
        if (branches.size() > 1 && expr.isScalar() && expr.items().size() > 1) {
            return new Condition.Disjunction(
                    expr,
                    branches.stream()
                            .map(branch -> read(branch, scope, expressions))
                            .toList());
        }
        int operator = operandEnd(tokens);
        Tokens left = tokens.slice(0, operator);
        Tokens right = tokens.from(operator + 1);
        if (left.isEmpty() || (left.isParenthesised() && Names.bare(left).isParenthesised())) {
            return new Condition.Other(expr);
        }
        if (tokens.get(operator).is("=") && operandEnd(right) == right.size() && !expr.has(Expr.Trait.SUBQUERY)) {
            return new Condition.Equality(expr, expressions.read(left, scope), expressions.read(right, scope));
        }
        boolean negated = tokens.hasAt(operator, "not", "in");
        Tokens list = negated ? right.from(1) : right;
        if ((negated || tokens.get(operator).is("in"))
                && list.isParenthesised()
                && Names.isSubquery(list, 0)
                && expr.subqueries().size() == 1) {
            return new Condition.Membership(
                    expr,
                    expressions.read(left, scope),
                    expr.subqueries().get(0).rel(),
                    negated);
        }
        return new Condition.Other(expr);
    }

    private static int operandEnd(Tokens tokens) {
        return tokens.find(i ->
                Names.isKeyword(tokens, i, NOT_IN_OPERAND) || tokens.rules().isLogicalSymbol(tokens.get(i)));
    }
}
