package api

import (
	"net/http"

	"github.com/gin-gonic/gin"
)

type Handler struct {
	store Store
}

// List 图书列表
func (h *Handler) List(c *gin.Context) {
	books, err := h.store.All()
	if err != nil {
		c.JSON(500, gin.H{"error": err.Error()})
		return
	}
	c.JSON(http.StatusOK, books)
}

// Get 图书详情
func (h *Handler) Get(c *gin.Context) {
	book, err := h.store.Find(c.Param("id"))
	if err != nil {
		c.JSON(500, gin.H{"error": err.Error()})
		return
	}
	c.JSON(http.StatusOK, book)
}

// Create 新建图书
func (h *Handler) Create(c *gin.Context) {
	var book Book
	if err := c.ShouldBindJSON(&book); err != nil {
		c.JSON(400, gin.H{"error": err.Error()})
		return
	}
	if err := h.store.Insert(&book); err != nil {
		c.JSON(500, gin.H{"error": err.Error()})
		return
	}
	c.JSON(http.StatusOK, book)
}

// Update 更新图书
func (h *Handler) Update(c *gin.Context) {
	var book Book
	if err := c.ShouldBindJSON(&book); err != nil {
		c.JSON(400, gin.H{"error": err.Error()})
		return
	}
	if err := h.store.Save(&book); err != nil {
		c.JSON(500, gin.H{"error": err.Error()})
		return
	}
	c.JSON(http.StatusOK, book)
}

// Ping 健康检查
func (h *Handler) Ping(c *gin.Context) {
	c.String(http.StatusOK, "pong")
}

func New(s Store) *Handler {
	return &Handler{
		store: s,
	}
}

func (h *Handler) Register(r *gin.Engine) {
	r.GET("/ping", h.Ping)

	g := r.Group("/books")
	g.GET("", h.List)
	g.GET("/:id", h.Get)
	g.POST("", h.Create)
	g.PUT("/:id", h.Update)
}
