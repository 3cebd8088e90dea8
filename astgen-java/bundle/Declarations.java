package astgen.bundle;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jdt.core.Flags;
import org.eclipse.jdt.core.IField;
import org.eclipse.jdt.core.IJavaElement;
import org.eclipse.jdt.core.IMethod;
import org.eclipse.jdt.core.IType;
import org.eclipse.jdt.core.ITypeParameter;
import org.eclipse.jdt.internal.corext.refactoring.ParameterInfo;
import org.eclipse.jdt.internal.corext.refactoring.RefactoringAvailabilityTesterCore;
import org.eclipse.jdt.internal.corext.refactoring.sef.SelfEncapsulateFieldRefactoring;
import org.eclipse.jdt.internal.corext.refactoring.structure.ChangeSignatureProcessor;
import org.eclipse.jdt.ls.core.internal.corext.refactoring.rename.RenameSupport;

/** The refactorings that change a declaration in its place, and its uses with it. */
final class Declarations {
    private Declarations() {}

    static Wizard encapsulate(IField field) throws CoreException, Stop {
        Stop.unlessOffered(RefactoringAvailabilityTesterCore.isSelfEncapsulateAvailable(field));
        var refactoring = new SelfEncapsulateFieldRefactoring(field);
        Wizard wizard = Wizard.open(refactoring);
        refactoring.setVisibility(Flags.AccPublic);
        refactoring.setGenerateJavadoc(false);
        return wizard;
    }

    static Wizard renameType(IJavaElement element, String name) throws CoreException, Stop {
        IJavaElement named = named(element);
        Stop.unlessOffered(named instanceof IType || named instanceof ITypeParameter);
        return rename(named, name);
    }

    static Wizard rename(IJavaElement element, String name) throws CoreException, Stop {
        IJavaElement named = named(element);
        Stop.unlessOffered(named.getAncestor(IJavaElement.COMPILATION_UNIT) != null
                && RefactoringAvailabilityTesterCore.isRenameElementAvailable(named));
        RenameSupport support = RenameSupport.create(named, name, RenameSupport.UPDATE_REFERENCES);
        Stop.unlessOffered(support != null);
        Wizard wizard = Wizard.open(support.getRenameRefactoring());
        wizard.heed(support.getJavaRenameProcessor().checkNewElementName(name));
        return wizard;
    }

    /** A constructor's name is that of its type. */
    private static IJavaElement named(IJavaElement element) throws CoreException {
        return element instanceof IMethod method && method.isConstructor()
                ? method.getDeclaringType()
                : element;
    }

    static Wizard changeSignature(IMethod method, Request.SignatureChange change)
            throws CoreException, Stop {
        Stop.unlessOffered(RefactoringAvailabilityTesterCore.isChangeSignatureAvailable(method));
        var processor = new ChangeSignatureProcessor(method);
        Wizard wizard = Wizard.open(processor);
        List<ParameterInfo> parameters = processor.getParameterInfos();
        switch (change.kind()) {
            case "swap" -> {
                Stop.unlessOffered(parameters.size() >= 2);
                Collections.swap(parameters, 0, 1);
            }
            case "remove" -> {
                Stop.unlessOffered(change.index() < parameters.size());
                parameters.get(change.index()).markAsDeleted();
            }
            case "add" -> parameters.add(
                    ParameterInfo.createInfoForAddedParameter(change.type(), change.name(), change.value()));
            case "visibility" -> {
                int wanted = flag(change.visibility());
                Stop.unlessOffered(
                        Arrays.stream(processor.getAvailableVisibilities()).anyMatch(it -> it == wanted));
                processor.setVisibility(wanted);
            }
            case "return" -> {
                Stop.unlessOffered(processor.canChangeNameAndReturnType());
                processor.setNewReturnTypeName(change.type());
            }
            default -> throw Stop.notOffered();
        }
        return wizard;
    }

    private static int flag(String visibility) {
        return switch (visibility) {
            case "public" -> Flags.AccPublic;
            case "protected" -> Flags.AccProtected;
            case "private" -> Flags.AccPrivate;
            default -> Flags.AccDefault;
        };
    }
}
