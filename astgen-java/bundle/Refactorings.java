package astgen.bundle;

import java.util.Map;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jdt.core.IField;
import org.eclipse.jdt.core.IJavaElement;
import org.eclipse.jdt.core.ILocalVariable;
import org.eclipse.jdt.core.IMember;
import org.eclipse.jdt.core.IMethod;
import org.eclipse.jdt.core.IType;

/**
 * The refactorings by astgen's names. Each first asks whether the menu would offer it, and leaves
 * its settings as the dialog proposes them.
 */
final class Refactorings {
    private Refactorings() {}

    static Map<String, Object> carryOut(Request request, Selection at) throws CoreException, Stop {
        String name = request.newName();
        Wizard wizard = switch (request.refactoring()) {
            case "encapsulate-field" -> Declarations.encapsulate(at.element(IField.class));
            case "rename" -> Declarations.rename(at.element(IJavaElement.class), name);
            case "rename-field" -> Declarations.rename(at.element(IField.class), name);
            case "rename-method" -> Declarations.rename(at.element(IMethod.class), name);
            case "rename-type" -> Declarations.renameType(at.element(IJavaElement.class), name);
            case "rename-local" -> Declarations.rename(at.element(ILocalVariable.class), name);
            case "change-signature" ->
                    Declarations.changeSignature(at.element(IMethod.class), request.signature());
            case "pull-up" -> Moves.pullUp(at.element(IMember.class));
            case "pull-up-field" -> Moves.pullUp(at.element(IField.class));
            case "pull-up-method" -> Moves.pullUp(at.element(IMethod.class));
            case "push-down" -> Moves.pushDown(at.element(IMember.class));
            case "push-down-field" -> Moves.pushDown(at.element(IField.class));
            case "push-down-method" -> Moves.pushDown(at.element(IMethod.class));
            case "member-to-top" -> Moves.memberToTop(at.element(IType.class));
            case "move-method" -> Moves.moveMethod(at.element(IMethod.class), request.destination());
            case "extract-method" -> Bodies.extractMethod(at, name);
            case "extract-variable" -> Bodies.extractVariable(at, name);
            case "inline-method" -> Bodies.inlineMethod(at.name());
            case "inline-variable" -> Bodies.inlineVariable(at.name());
            default -> throw Stop.notOffered();
        };
        return wizard.finish();
    }
}
