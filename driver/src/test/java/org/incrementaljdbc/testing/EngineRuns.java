package org.incrementaljdbc.testing;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ClassTemplateInvocationContext;
import org.junit.jupiter.api.extension.ClassTemplateInvocationContextProvider;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** What {@link OnEngines} does. */
final class EngineRuns implements ClassTemplateInvocationContextProvider {
    @Override
    public boolean supportsClassTemplate(ExtensionContext context) {
        return true;
    }

    @Override
    public boolean mayReturnZeroClassTemplateInvocationContexts(ExtensionContext context) {
        return true;
    }

    @Override
    public Stream<Run> provideClassTemplateInvocationContexts(ExtensionContext context) {
        List<String> only = List.of(
                context.getRequiredTestClass().getAnnotation(OnEngines.class).only());
        return EngineFixture.chosen().stream()
                .filter(engine -> only.isEmpty() || only.contains(engine.name()))
                .map(Run::new);
    }

    record Run(EngineFixture engine) implements ClassTemplateInvocationContext, ParameterResolver, ExecutionCondition {
        @Override
        public String getDisplayName(int invocationIndex) {
            return engine.name();
        }

        @Override
        public List<Extension> getAdditionalExtensions() {
            return List.of(this);
        }

        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == EngineFixture.class;
        }

        @Override
        public EngineFixture resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return engine;
        }

        @Override
        public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
            boolean leftOut = engine.isSlow()
                    && context.getTestMethod().isPresent()
                    && !context.getTags().contains(Essential.TAG);
            return leftOut
                    ? ConditionEvaluationResult.disabled(engine.name() + " runs the essential tests alone")
                    : ConditionEvaluationResult.enabled("runs on " + engine.name());
        }
    }
}
