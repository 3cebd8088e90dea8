package astgen.bundle;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.jdt.core.Flags;
import org.eclipse.jdt.core.ICompilationUnit;
import org.eclipse.jdt.core.IMember;
import org.eclipse.jdt.core.IMethod;
import org.eclipse.jdt.core.IType;
import org.eclipse.jdt.core.ITypeHierarchy;
import org.eclipse.jdt.core.JavaCore;
import org.eclipse.jdt.internal.corext.codemanipulation.CodeGenerationSettings;
import org.eclipse.jdt.internal.corext.refactoring.RefactoringAvailabilityTesterCore;
import org.eclipse.jdt.internal.corext.refactoring.structure.MoveInnerToTopRefactoring;
import org.eclipse.jdt.internal.corext.refactoring.structure.MoveInstanceMethodProcessor;
import org.eclipse.jdt.internal.corext.refactoring.structure.MoveStaticMembersProcessor;
import org.eclipse.jdt.internal.corext.refactoring.structure.PullUpRefactoringProcessor;
import org.eclipse.jdt.internal.corext.refactoring.structure.PushDownRefactoringProcessor;
import org.eclipse.ltk.core.refactoring.RefactoringStatus;

/** The refactorings that take a member out of its type. */
final class Moves {
    private Moves() {}

    static Wizard pullUp(IMember member) throws CoreException, Stop {
        IMember[] members = {member};
        Stop.unlessOffered(RefactoringAvailabilityTesterCore.isPullUpAvailable(members));
        var processor = new PullUpRefactoringProcessor(members, settings());
        Wizard wizard = Wizard.open(processor);
        IType destination = directSupertype(processor, member.getDeclaringType());
        processor.setDestinationType(destination);
        // An interface gets only the declaration, so the dialog then removes no method.
        if (member instanceof IMethod method && !destination.isInterface()) {
            processor.setDeletedMethods(new IMethod[] {method});
        }
        return wizard;
    }

    /** Among the dialog's choices, the superclass or else the only interface. */
    private static IType directSupertype(PullUpRefactoringProcessor processor, IType type)
            throws CoreException, Stop {
        var monitor = new NullProgressMonitor();
        List<IType> choices = List.of(processor.getCandidateTypes(new RefactoringStatus(), monitor));
        ITypeHierarchy hierarchy = processor.getDeclaringSuperTypeHierarchy(monitor);
        IType superclass = hierarchy.getSuperclass(type);
        if (superclass != null && choices.contains(superclass)) {
            return superclass;
        }
        return only(Arrays.stream(hierarchy.getSuperInterfaces(type)).filter(choices::contains).toList());
    }

    static Wizard pushDown(IMember member) throws CoreException, Stop {
        IMember[] members = {member};
        Stop.unlessOffered(RefactoringAvailabilityTesterCore.isPushDownAvailable(members));
        return Wizard.open(new PushDownRefactoringProcessor(members));
    }

    static Wizard memberToTop(IType type) throws CoreException, Stop {
        Stop.unlessOffered(RefactoringAvailabilityTesterCore.isMoveInnerAvailable(type));
        return Wizard.open(new MoveInnerToTopRefactoring(type, settings()));
    }

    static Wizard moveMethod(IMethod method, String destination) throws CoreException, Stop {
        return Flags.isStatic(method.getFlags())
                ? moveToType(method, destination)
                : moveToVariable(method, destination);
    }

    private static Wizard moveToType(IMethod method, String name) throws CoreException, Stop {
        IMember[] members = {method};
        Stop.unlessOffered(RefactoringAvailabilityTesterCore.isMoveStaticMembersAvailable(members));
        List<IType> types = new ArrayList<>();
        for (ICompilationUnit unit : JavaCore.getWorkingCopies(null)) {
            types.addAll(List.of(unit.getAllTypes()));
        }
        IType type = only(types.stream().filter(it -> it.getElementName().equals(name)).toList());
        var processor = new MoveStaticMembersProcessor(members, settings());
        Wizard wizard = Wizard.open(processor);
        processor.setDestinationTypeFullyQualifiedName(type.getFullyQualifiedName('.'));
        return wizard;
    }

    private static Wizard moveToVariable(IMethod method, String name) throws CoreException, Stop {
        Stop.unlessOffered(RefactoringAvailabilityTesterCore.isMoveMethodAvailable(method));
        var processor = new MoveInstanceMethodProcessor(method, settings());
        Wizard wizard = Wizard.open(processor);
        // Parameters come first, and so hide a field of their name.
        processor.setTarget(Arrays.stream(processor.getPossibleTargets())
                .filter(it -> it.getName().equals(name))
                .findFirst()
                .orElseThrow(Stop::notOffered));
        processor.setInlineDelegator(true);
        processor.setRemoveDelegator(true);
        processor.setDeprecateDelegates(false);
        // The dialog checks the names that it proposes, and the final conditions do not.
        wizard.heed(processor.setMethodName(processor.getMethodName()));
        if (processor.needsTargetNode()) {
            wizard.heed(processor.setTargetName(processor.getTargetName()));
        }
        return wizard;
    }

    private static IType only(List<IType> types) throws Stop {
        Stop.unlessOffered(types.size() == 1);
        return types.get(0);
    }

    private static CodeGenerationSettings settings() {
        var settings = new CodeGenerationSettings();
        settings.createComments = false;
        settings.overrideAnnotation = true;
        settings.tabWidth = 4;
        settings.indentWidth = 4;
        return settings;
    }
}
