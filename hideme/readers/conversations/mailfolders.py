"""What mail programs call the folders or labels for spam, drafts and sent mail."""

from collections.abc import Iterable
from typing import Literal

from hideme.people.names import fold

Role = Literal["sent", "spam", "draft"]

_NAMES: dict[Role, str] = {
    "sent": (
        "sent,sent mail,sent items,sent messages,gesendet,gesendete elemente,gesendete objekte,"
        "envoyés,messages envoyés,éléments envoyés,enviados,enviadas,enviado,elementos enviados,"
        "itens enviados,enviats,inviati,posta inviata,verzonden,verzonden items,"
        "verzonden berichten,skickat,skickade,sendt,sendte,lähetetyt,wysłane,odeslané,"
        "odeslaná pošta,odoslané,elküldött,elküldve,trimise,poslano,gönderilenler,"
        "gönderilmiş postalar,απεσταλμένα,отправленные,надіслані,изпратени,נשלח,דואר יוצא,المرسلة,"
        "البريد المرسل,terkirim,đã gửi,ส่งแล้ว,"
        "送信済み,送信済みメール,已发送,已发邮件,寄件備份,보낸편지함"
    ),
    "spam": (
        "spam,junk,junk e-mail,junk email,junk mail,junk-e-mail,bulk mail,spamverdacht,"
        "indésirables,courrier indésirable,pourriel,pourriels,correo no deseado,no deseado,"
        "correu brossa,lixo eletrônico,lixo eletrónico,posta indesiderata,indesiderata,ongewenst,"
        "ongewenste e-mail,skräppost,søppelpost,uønsket mail,uønsket e-post,roskaposti,"
        "wiadomości-śmieci,nevyžádaná pošta,levélszemét,neželjena pošta,gereksiz,istenmeyen,"
        "ανεπιθύμητα,спам,нежелательная почта,ספאם,דואר זבל,الرسائل غير المرغوب فيها,هرزنامه,"
        "स्पैम,thư rác,สแปม,จดหมายขยะ,迷惑メール,垃圾邮件,垃圾郵件,스팸,스팸함,스팸편지함"
    ),
    "draft": (
        "draft,drafts,unsent messages,entwurf,entwürfe,brouillon,brouillons,borrador,borradores,"
        "rascunho,rascunhos,esborranys,bozza,bozze,concept,concepten,utkast,kladde,kladder,"
        "luonnos,luonnokset,wersje robocze,wersja robocza,kopie robocze,szkice,koncept,koncepty,"
        "piszkozat,piszkozatok,ciorne,mesaje nefinalizate,skice,taslak,taslaklar,πρόχειρα,"
        "черновик,черновики,чернетки,чернови,טיוטה,טיוטות,مسودة,المسودات,ड्राफ़्ट,draf,thư nháp,"
        "ร่างจดหมาย,下書き,草稿,草稿箱,임시보관함"
    ),
}
_ROLES = {fold(name): role for role, names in _NAMES.items() for name in names.split(",")}


def role_of(labels: Iterable[str]) -> Role | None:
    """What a mail with these labels is. One that was sent is neither spam nor a draft."""
    roles = {_ROLES.get(fold(label.strip(' "'))) for label in labels}
    return next((role for role in _NAMES if role in roles), None)
