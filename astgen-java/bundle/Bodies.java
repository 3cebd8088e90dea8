package astgen.bundle;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.jdt.core.ILocalVariable;
import org.eclipse.jdt.core.IMethod;
import org.eclipse.jdt.internal.corext.refactoring.RefactoringAvailabilityTesterCore;
import org.eclipse.jdt.internal.corext.refactoring.code.ExtractMethodRefactoring;
import org.eclipse.jdt.internal.corext.refactoring.code.ExtractTempRefactoring;
import org.eclipse.jdt.internal.corext.refactoring.code.InlineMethodRefactoring;
import org.eclipse.jdt.internal.corext.refactoring.code.InlineTempRefactoring;

/** The refactorings of statements and expressions. A name that is null is left to the engine. */
final class Bodies {
    private Bodies() {}

    static Wizard extractMethod(Selection at, String name) throws CoreException, Stop {
        Stop.unlessOffered(at.length() > 0);
        var refactoring = new ExtractMethodRefactoring(at.unit(), at.start(), at.length());
        Wizard wizard = Wizard.open(refactoring);
        refactoring.setMethodName(name != null ? name : unusedName(at.unit().getSource()));
        return wizard;
    }

    private static String unusedName(String text) {
        String name = "extracted";
        for (int number = 2; text.contains(name); number++) {
            name = "extracted" + number;
        }
        return name;
    }

    static Wizard extractVariable(Selection at, String name) throws CoreException, Stop {
        Stop.unlessOffered(at.length() > 0);
        var refactoring = new ExtractTempRefactoring(at.unit(), at.start(), at.length());
        Wizard wizard = Wizard.open(refactoring);
        String chosen = name != null ? name : refactoring.guessTempName();
        chosen = chosen.isEmpty() ? unusedName(at.unit().getSource()) : chosen;
        wizard.heed(refactoring.checkTempName(chosen));
        refactoring.setTempName(chosen);
        return wizard;
    }

    static Wizard inlineMethod(Selection at) throws CoreException, Stop {
        IMethod method = at.element(IMethod.class);
        Stop.unlessOffered(RefactoringAvailabilityTesterCore.isInlineMethodAvailable(method));
        var refactoring = InlineMethodRefactoring.create(at.unit(), at.parse(), at.start(), at.length());
        Stop.unlessOffered(refactoring != null);
        Wizard wizard = Wizard.open(refactoring);
        wizard.heed(refactoring.setCurrentMode(refactoring.getInitialMode()));
        return wizard;
    }

    static Wizard inlineVariable(Selection at) throws CoreException, Stop {
        ILocalVariable variable = at.element(ILocalVariable.class);
        Stop.unlessOffered(RefactoringAvailabilityTesterCore.isInlineTempAvailable(variable));
        var refactoring = new InlineTempRefactoring(at.unit(), at.parse(), at.start(), at.length());
        Stop.unlessOffered(!refactoring.checkIfTempSelected().hasFatalError());
        return Wizard.open(refactoring);
    }
}
