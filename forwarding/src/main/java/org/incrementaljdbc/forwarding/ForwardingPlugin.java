package org.incrementaljdbc.forwarding;

import static net.bytebuddy.matcher.ElementMatchers.is;
import static net.bytebuddy.matcher.ElementMatchers.isAnnotatedWith;
import static net.bytebuddy.matcher.ElementMatchers.isConstructor;
import static net.bytebuddy.matcher.ElementMatchers.isNative;
import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.returns;
import static net.bytebuddy.matcher.ElementMatchers.takesArguments;

import java.sql.ResultSet;
import java.util.List;
import net.bytebuddy.build.Plugin;
import net.bytebuddy.description.field.FieldDescription;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.modifier.TypeManifestation;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.DynamicType;
import net.bytebuddy.dynamic.scaffold.MethodGraph;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.MethodCall;

/**
 * Makes an abstract wrapper concrete. It adds the methods that a {@link Delegate} asks for, as plain calls, and turns
 * each {@code static native} factory into a call of the constructor with the same parameters, since Java source cannot
 * say {@code new} of an abstract class.
 */
public final class ForwardingPlugin implements Plugin {

    /** A class that is done is no longer abstract, so an incremental build leaves it alone. */
    @Override
    public boolean matches(TypeDescription type) {
        return type.isAbstract()
                && !(delegates(type).isEmpty() && factories(type).isEmpty());
    }

    @Override
    public DynamicType.Builder<?> apply(DynamicType.Builder<?> builder, TypeDescription type, ClassFileLocator files) {
        builder = builder.modifiers(type.getModifiers() & ~TypeManifestation.ABSTRACT.getMask());
        for (MethodDescription factory : factories(type)) {
            builder = builder.invokable(is(factory)).intercept(construct(builder.toTypeDescription(), factory));
        }
        for (FieldDescription delegate : delegates(type)) {
            for (MethodDescription method : methods(type)) {
                boolean unwritten = method.getDeclaringType().isInterface();
                if (unwritten && has(delegate, method) && !superclassForwards(type, method)) {
                    builder = builder.method(is(method.asDefined())).intercept(forward(delegate, method));
                }
            }
        }
        return builder;
    }

    @Override
    public void close() {}

    private static Implementation construct(TypeDescription type, MethodDescription factory) {
        List<TypeDescription> parameters = factory.getParameters().asTypeList().asErasures();
        MethodDescription constructor = type.getDeclaredMethods()
                .filter(isConstructor().and(takesArguments(parameters)))
                .getOnly();
        return MethodCall.construct(constructor).withAllArguments();
    }

    private static Implementation forward(FieldDescription delegate, MethodDescription method) {
        MethodCall call = MethodCall.invoke(method).onField(delegate).withAllArguments();
        boolean isJdbc = method.getDeclaringType().getTypeName().startsWith("java.sql.");
        return isJdbc && method.getReturnType().represents(ResultSet.class)
                ? MethodCall.invoke(named("wrap").and(takesArguments(ResultSet.class)))
                        .withMethodCall(call)
                : call;
    }

    private static boolean superclassForwards(TypeDescription type, MethodDescription method) {
        TypeDescription.Generic superclass = type.getSuperClass();
        return superclass != null
                && (delegates(superclass.asErasure()).stream().anyMatch(delegate -> has(delegate, method))
                        || superclassForwards(superclass.asErasure(), method));
    }

    private static boolean has(FieldDescription delegate, MethodDescription method) {
        return delegate.getType()
                .asErasure()
                .isAssignableTo(method.getDeclaringType().asErasure());
    }

    private static List<? extends MethodDescription> methods(TypeDescription type) {
        return MethodGraph.Compiler.DEFAULT
                .compile(type.asGenericType(), type)
                .listNodes()
                .asMethodList();
    }

    private static List<? extends MethodDescription> factories(TypeDescription type) {
        return type.getDeclaredMethods().filter(isNative().and(returns(type)));
    }

    private static List<? extends FieldDescription> delegates(TypeDescription type) {
        return type.getDeclaredFields().filter(isAnnotatedWith(Delegate.class));
    }
}
