// Spares a tap. It leads only to a preview.
document.getElementById("relay")?.submit();
