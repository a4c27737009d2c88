package org.incrementaljdbc.testing;

import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.platform.commons.support.ReflectionSupport;

/** Turns an {@link EngineTest} into one run for each engine and case. */
final class EngineRuns implements TestTemplateInvocationContextProvider {
    private static final Object NO_CASE = "";

    @Override
    public boolean supportsTestTemplate(ExtensionContext context) {
        return true;
    }

    @Override
    public boolean mayReturnZeroTestTemplateInvocationContexts(ExtensionContext context) {
        return true;
    }

    @Override
    public Stream<Run> provideTestTemplateInvocationContexts(ExtensionContext context) {
        OnlyOn only = context.getRequiredTestClass().getAnnotation(OnlyOn.class);
        return EngineFixture.chosen().stream()
                .filter(engine -> only == null || List.of(only.value()).contains(engine.name()))
                .filter(engine -> !engine.isSlow() || context.getTags().contains(Essential.TAG))
                .flatMap(engine -> cases(context).stream()
                        .limit(engine.isSlow() && only == null ? 1 : Long.MAX_VALUE)
                        .map(testCase -> new Run(engine, testCase)));
    }

    private static List<?> cases(ExtensionContext context) {
        String name =
                context.getRequiredTestMethod().getAnnotation(EngineTest.class).cases();
        if (name.isEmpty()) {
            return List.of(NO_CASE);
        }
        Method factory = ReflectionSupport.findMethod(context.getRequiredTestClass(), name)
                .orElseThrow();
        return (List<?>) ReflectionSupport.invokeMethod(factory, null);
    }

    record Run(EngineFixture engine, Object testCase)
            implements TestTemplateInvocationContext, ParameterResolver, TestExecutionExceptionHandler {
        @Override
        public String getDisplayName(int invocationIndex) {
            return name();
        }

        @Override
        public List<Extension> getAdditionalExtensions() {
            return List.of(this);
        }

        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            Class<?> type = parameter.getParameter().getType();
            return type.isInstance(engine) || type.isInstance(testCase);
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType().isInstance(engine) ? engine : testCase;
        }

        /** Maven's summary shows the message, but not the display name. */
        @Override
        public void handleTestExecutionException(ExtensionContext context, Throwable failure) {
            AssertionError named = new AssertionError(name() + ": " + failure.getMessage(), failure);
            named.setStackTrace(failure.getStackTrace());
            throw named;
        }

        private String name() {
            return ("on " + engine.name() + " " + testCase).strip();
        }
    }
}
